import { changed, state } from "./state";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => changed());

export const theme = (): "light" | "dark" => state.link.theme ?? (prefersDark.matches ? "dark" : "light");
