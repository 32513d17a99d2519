import { catalogue } from "../../catalogue";
import { register } from "../../state/views";

register({
  name: "train",
  place: "tab",
  settings: Object.keys(catalogue.defaults),
  figures: ["race", "answers", "distributions", "symmetry"],
  load: async () => (await import("./view")).train,
});
