import { catalogue } from "../../catalogue";
import { register } from "../../state/views";
import { explore } from "./view";

// The first picture is this view's, so it comes with the page.
register({
  name: "explore",
  place: "tab",
  settings: catalogue.probeSettings,
  figures: ["network", "distributions", "depth", "phase", "correlation", "loss", "attention"],
  load: async () => explore,
});
