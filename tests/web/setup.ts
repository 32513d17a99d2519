// What the page's modules read as they load.
import { vi } from "vitest";

vi.stubGlobal("navigator", { languages: ["en"] });
vi.stubGlobal("requestAnimationFrame", (then: () => void) => setTimeout(then, 16));
vi.stubGlobal("location", { href: "" });
