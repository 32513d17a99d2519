import { expect, test } from "vitest";
import { asList, layersValue, withDepth } from "../../../web/src/state/sizes";

test.each([
  [[64, 80, 80, 80, 10], "64,80*3,10", "[64] + [80]*3 + [10]"],
  [[2, 16, 1], "2,16,1", "[2, 16, 1]"],
  [[1, 100, 7, 7, 32, 10], "1,100,7*2,32,10", "[1, 100] + [7]*2 + [32, 10]"],
  [[5, 5, 6, 6], "5*2,6*2", "[5]*2 + [6]*2"],
])("%j is written %s and shown as %s", (sizes, value, list) => {
  expect([layersValue(sizes), asList(value)]).toEqual([value, list]);
});

test.each(["8x256", "1,024", "784 10", ""])("%j is left as it was typed", (text) => {
  expect(asList(text)).toBe(text);
});

test("depth keeps the ends and the first hidden layers", () => {
  expect(withDepth([4, 16, 64, 10], 4)).toEqual([4, 16, 64, 64, 64, 10]);
  expect(withDepth([4, 16, 64, 10], 1)).toEqual([4, 16, 10]);
  expect(withDepth([4, 10], 2)).toEqual([4, 10, 10, 10]);
});
