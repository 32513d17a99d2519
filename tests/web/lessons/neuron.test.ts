import { expect, test } from "vitest";
import { neuronOf, tasksDone } from "../../../web/src/views/neuron/model";

test.each([
  [{}, 4, 1],
  [{ d_in: "100", std: "0,12" }, 128, 0.125],
  [{ d_in: "1e9", std: "-1" }, 256, 1],
  [{ d_in: "many", std: "Infinity" }, 4, 1],
])("the link %o opens on the nearest stops", (own, inputs, std) => {
  expect([neuronOf(own).row.d_in, neuronOf(own).std]).toEqual([inputs, std]);
});

test("the tasks are met in order, by the values of the two rules", () => {
  const moves: [Record<string, string>, number][] = [
    [{ d_in: "4", std: "0.5" }, 0],
    [{ d_in: "64" }, 1],
    [{ d_in: "64", std: "0.177" }, 1],
    [{ d_in: "64", std: "0.125" }, 2],
    [{ d_in: "64", std: "0.125", relu: "1" }, 3],
    [{ d_in: "64", std: "0.177", relu: "1" }, 4],
    [{}, 4],
  ];
  let done = 0;
  for (const [own, expected] of moves) {
    done = tasksDone(done, neuronOf(own));
    expect(done).toBe(expected);
  }
});
