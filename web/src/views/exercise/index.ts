import { register } from "../../state/views";

register({ name: "exercise", place: "tab", load: async () => (await import("./view")).exercise });
