// What the page's modules read as they load.
import { vi } from "vitest";

vi.stubGlobal("navigator", { languages: ["en"] });
vi.stubGlobal("location", { href: "" });
