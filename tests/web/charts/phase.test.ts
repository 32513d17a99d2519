import { expect, test } from "vitest";
import { bandEdge } from "../../../web/src/charts/phase";
import type { Phase } from "../../../web/src/report";

const critical: [number, number][] = [
  [1, 0],
  [2, 1.5],
];
const phase: Phase = { extent: [4.5, 1.5], lines: [{ factor: 1, points: critical }], saturation: [], stable_band: [] };

test("the three regions are divided by the stable band, even where it lies off the critical line", () => {
  const stable_band = [
    { bias_std: 0, low: 1.25, high: 1.75 },
    { bias_std: 1, low: 2, high: 2.5 },
  ];
  const [low, high] = (["low", "high"] as const).map((side) => bandEdge({ ...phase, stable_band }, side));
  expect(low.slice(2, 4)).toEqual([
    [1.25, 0],
    [2, 1],
  ]);
  expect(high.slice(2, 4)).toEqual([
    [1.75, 0],
    [2.5, 1],
  ]);
  expect([low.at(-1), high.at(-1)]).toEqual([
    [2.25, 1.5],
    [2.25, 1.5],
  ]);
});

test("without a band, nothing is drawn as stable", () => {
  expect([bandEdge(phase, "low"), bandEdge(phase, "high")]).toEqual([critical, critical]);
});

test("where units saturate before the gradient holds, that is where vanishing ends", () => {
  const saturation: [number, number][] = [
    [0.5, 0],
    [0, 2],
  ];
  expect(bandEdge({ ...phase, saturation }, "high")).toEqual(saturation);
});
