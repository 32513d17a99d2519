import { register } from "../../state/views";

register({ name: "mark", place: "footer", load: async () => (await import("./view")).mark });
