// The lab's two pictures, for a model whose layers have names and branches.
import { drawAxes, inside, layerAxis, logAxis } from "../../charts/axes";
import { type Chart, lineKey, markerKey } from "../../charts/chart";
import { distributionChart } from "../../charts/distributions";
import { pair } from "../../charts/pair";
import { contains } from "../../charts/pen";
import { CIRCLE, TRIANGLE } from "../../charts/style";
import type { InspectionReport, Layer, Point } from "../../report";
import { t } from "../../words";
import { describe, type Item, itemsOf, type Quantity, summaryOf, tableOf } from "./rows";

const [MAIN, BRANCH, FAULT] = ["method-0", "rule", "bad"];

/** RMS by module on a log axis. The main path is a line; the branches are dots around it. */
function sizeChart(report: InspectionReport, quantity: "outputs" | "gradients"): Chart {
  const [items, count] = [itemsOf(report, quantity), Math.max(1, report.modules.length)];
  const byIndex = new Map(items.map((item) => [item.index, item]));
  const [main, branches] = [items.filter((item) => item.mainPath), items.filter((item) => !item.mainPath)];
  const causes = report.findings
    .map(({ module }) => report.modules.findIndex(({ name }) => `${name}.`.startsWith(`${module}.`)))
    .filter((index) => index >= 0);
  return {
    name: `model-${quantity}`,
    title: t(`inspect.chart.size.${quantity}`),
    summary: summaryOf(report, main),
    legend: [
      lineKey(t("inspect.main_path"), MAIN, [], 2),
      ...(branches.length ? [markerKey(t("inspect.branches"), CIRCLE, BRANCH)] : []),
      ...(causes.length ? [markerKey(t("inspect.cause"), TRIANGLE, FAULT)] : []),
    ],
    height: () => 230,
    draw(pen, outer, cursor) {
      const box = inside(outer, 12);
      const x = layerAxis(count, box, t("inspect.axis.module"));
      const y = logAxis([...items.map(({ summary }) => summary.rms ?? 0), 2], box.bottom, box.top, t("axis.rms"));
      const place = ({ index, summary: { rms } }: Item): Point => [x.at(index + 1), rms === null ? box.top : y.at(rms)];
      const rule = (index: number, half: number) => ({
        ...box,
        left: x.at(index + 1) - half,
        right: x.at(index + 1) + half,
      });
      if (cursor !== undefined) pen.rectangle(rule(cursor, Math.max(2, x.slot / 2)), "ink", 0.07);
      drawAxes(pen, box, x, y);
      for (const index of causes) {
        pen.rectangle(rule(index, 0.5), FAULT, 0.6);
        pen.marker(TRIANGLE, [x.at(index + 1), box.bottom - 4], FAULT, 1.2);
      }
      const size = Math.max(0.45, Math.min(0.95, x.slot / 11));
      for (const item of branches) pen.marker(CIRCLE, place(item), BRANCH, size);
      pen.line(main.map(place), MAIN, 1.8);
      for (const item of main) pen.marker(CIRCLE, place(item), item.summary.rms === null ? FAULT : MAIN, size);
      for (const [state, level] of [["overflow", box.top + 13] as const, ["zero", box.bottom - 18] as const]) {
        const stretch = items.filter(({ summary }) => summary.state === state);
        const middle = stretch[stretch.length >> 1];
        if (!middle) continue;
        const centre = Math.max(box.left + 36, Math.min(box.right - 36, x.at(middle.index + 1)));
        pen.text(state === "zero" ? t("state.zero") : "NaN / ∞", [centre, level], { color: "ink", halo: true });
      }
      return (point) => (contains(box, point) ? { index: x.indexAt(point[0]) } : undefined);
    },
    table: () => tableOf(items),
    cursor: {
      count,
      describe(index) {
        const item = byIndex.get(index);
        return item ? describe(item) : [report.modules[index]?.name || report.model, t("inspect.nothing")];
      },
    },
  };
}

export const bothWaysChart = (report: InspectionReport): Chart =>
  pair("model", t("inspect.chart.size"), sizeChart(report, "outputs"), sizeChart(report, "gradients"));

/** Signals are shown along the main path, where they can be compared. Weights are all shown. */
export function shownItems(report: InspectionReport, quantity: Quantity): Item[] {
  return itemsOf(report, quantity).filter(({ mainPath }) => mainPath || quantity.startsWith("weight"));
}

export function spreadChart(report: InspectionReport, quantity: Quantity, ownScale: boolean): Chart {
  const items = shownItems(report, quantity);
  const inLab = quantity === "outputs" ? "activations" : quantity;
  const layers = items.map(({ summary }) => ({ [inLab]: summary }) as unknown as Layer); // it reads this one quantity
  const run = { method: "he", varied: null, label: report.model, layers };
  return {
    ...distributionChart([run], undefined, { quantity: inLab, ownScale }),
    name: `model-${quantity}`,
    title: t(`inspect.chart.${quantity}`),
    table: () => tableOf(items),
    cursor: { count: items.length, describe: (index) => describe(items[index]) },
  };
}
