// What each network answers: its decision boundary over the test points, or its guesses for test images.
import type { Frame, Point, Samples, Settings } from "../report";
import { number, t } from "../words";
import { columnsFor, panels } from "./axes";
import { type Chart, drawHeading, markerKey } from "./chart";
import { cellsOf, drawGrid } from "./grid";
import { CIRCLE, looksOf, runName, TRIANGLE } from "./style";

const CLASSES = [
  { color: "negative", marker: CIRCLE },
  { color: "positive", marker: TRIANGLE },
];

export function boundaryChart(
  { runs, step }: Frame,
  { points = [], labels, reach = 1 }: Samples,
  settings: Settings,
): Chart {
  const across = (width: number) => columnsFor(runs.length, width, 160);
  const grids = runs.map(({ boundary }) => (boundary ? cellsOf(boundary) : []));
  return {
    name: "boundary",
    title: t("chart.boundary", { step }),
    summary: t("chart.summary.boundary"),
    settings,
    step,
    legend: CLASSES.map(({ color, marker }, label) => markerKey(t("legend.class", { label }), marker, color)),
    height: (width) => Math.ceil(runs.length / across(width)) * (Math.min(width / across(width) - 12, 280) + 36),
    draw(pen, box) {
      const boxes = panels(runs.length, box, 0.9);
      looksOf(runs).forEach((look, index) => {
        const [outer, run] = [boxes[index], runs[index]];
        if (!outer || !run?.boundary) return;
        const side = Math.min(outer.right - outer.left - 12, outer.bottom - outer.top - 36);
        const left = (outer.left + outer.right - side) / 2;
        const square = { left, top: outer.top + 28, right: left + side, bottom: outer.top + 28 + side };
        drawHeading(pen, run, look, [left, outer.top + 12], side);
        drawGrid(pen, run.boundary, square, { smooth: true, opacity: 0.35 });
        pen.clipped(square, () => {
          points.forEach(([x, y], row) => {
            const { color = "", marker = "" } = CLASSES[labels[row] ?? 0] ?? {};
            const place: Point = [
              square.left + (side * (1 + x / reach)) / 2,
              square.top + (side * (1 - y / reach)) / 2,
            ];
            pen.marker(marker, place, color, side / 380);
          });
        });
      });
      return undefined;
    },
    table: () => ({
      header: ["x", "y", t("table.truth"), ...runs.map(runName)],
      rows: points.map(([x, y], row) => [
        number(x),
        number(y),
        number(labels[row]),
        ...grids.map((cells) => {
          const cell = (value: number) => Math.floor((cells.length * (1 + value / reach)) / 2);
          return number(Number((cells[cell(-y)]?.[cell(x)] ?? 0) > 0));
        }),
      ]),
    }),
  };
}

export function guessChart({ runs, step }: Frame, { images = [], labels }: Samples, settings: Settings): Chart {
  const [NAMES, ROW] = [130, 24];
  const shown = (width: number) => Math.min(images.length, Math.floor((width - NAMES) / 32));
  const cellFor = (width: number) => Math.min((width - NAMES) / shown(width), 66);
  const right = (guesses: number[] = []) => guesses.filter((guess, image) => guess === labels[image]).length;
  return {
    name: "guesses",
    title: t("chart.guesses", { step }),
    summary: runs
      .map((run) =>
        t("chart.summary.guesses", { method: runName(run), right: right(run.guesses), total: images.length }),
      )
      .join(" "),
    settings,
    step,
    legend: [],
    height: (width) => cellFor(width) + ROW * (runs.length + 1) + 6,
    draw(pen, box) {
      const width = box.right - box.left;
      const [cell, looks] = [cellFor(width), looksOf(runs)];
      const level = (row: number) => box.top + cell + ROW * (row + 0.5);
      pen.text(t("table.truth"), [box.left + 33, level(0)], { align: "left", size: 14 });
      looks.forEach((look, index) => {
        const run = runs[index];
        if (run) drawHeading(pen, run, look, [box.left, level(index + 1)], NAMES - 4);
      });
      images.slice(0, shown(width)).forEach((pixels, image) => {
        const [left, dot] = [box.left + NAMES + image * cell + 3, (cell - 6) / 8];
        pen.rectangle({ left, top: box.top + 3, right: left + 8 * dot, bottom: box.top + 3 + 8 * dot }, "grid", 0.6);
        pixels.forEach((ink, at) => {
          const [x, y] = [left + (at % 8) * dot, box.top + 3 + Math.floor(at / 8) * dot];
          pen.rectangle({ left: x, top: y, right: x + dot, bottom: y + dot }, "ink", ink / 16);
        });
        pen.text(number(labels[image]), [left + 4 * dot, level(0)], { size: 14 });
        runs.forEach(({ guesses = [] }, index) => {
          const correct = guesses[image] === labels[image];
          const style = { size: 14, bold: true, color: correct ? "ink" : "bad" };
          pen.text(`${guesses[image]}${correct ? "" : " ✗"}`, [left + 4 * dot, level(index + 1)], style);
        });
      });
      return undefined;
    },
    table: () => ({
      header: [t("table.truth"), ...runs.map(runName)],
      rows: labels.map((label, image) => [number(label), ...runs.map(({ guesses }) => number(guesses?.[image]))]),
    }),
  };
}
