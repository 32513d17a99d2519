import { register } from "../../state/views";

register({
  name: "neuron",
  keys: ["d_in", "std", "relu"],
  figures: ["neuron"],
  load: async () => (await import("./view")).neuron,
});
