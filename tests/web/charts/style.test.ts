import { expect, test } from "vitest";
import { panels } from "../../../web/src/charts/axes";
import { sharedPeak, shareOf } from "../../../web/src/charts/grid";
import { looksOf } from "../../../web/src/charts/style";

const looks = (...methods: string[]) => looksOf(methods.map((method) => ({ method })));

test("a method keeps its look, whatever stands beside it", () => {
  expect(looks("zeros", "xavier")[1]).toEqual(looks("xavier", "he")[0]);
});

test.each([
  ["he", "he", "he", "he"],
  ["normal:0.1", "normal:1", "constant:1", "yours"],
  ["torch_linear", "orthogonal", "he_uniform", "uniform:1"],
])("runs of %s, %s, %s and %s differ in colour and in marker", (...methods) => {
  expect(new Set(looks(...methods).map(({ color }) => color)).size).toBe(4);
  expect(new Set(looks(...methods).map(({ marker, dash }) => `${marker} ${dash}`)).size).toBe(4);
});

test("matrices share one colour scale", () => {
  const grids = [0.25, 1, 0].map((peak) => ({ shape: [1, 1] as [number, number], cells: "fw==", peak }));
  expect(grids.map((grid) => shareOf(grid, sharedPeak(grids)))).toEqual([0.25, 1, 0]);
});

test("panels stand side by side in a wide frame, and above each other in a tall one", () => {
  const second = (right: number, bottom: number) => panels(2, { left: 0, top: 0, right, bottom })[1];
  expect(second(620, 280)).toMatchObject({ left: 310, top: 0 });
  expect(second(340, 440)).toMatchObject({ left: 0, top: 220 });
});
