import { register } from "../../state/views";

register({ name: "inspect", place: "footer", load: async () => (await import("./view")).inspect });
