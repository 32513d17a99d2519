// RMS by layer on a log axis: the measurement as markers, the theory as a line, other seeds as a band.
import type { Band, Point, Report } from "../report";
import { number, statistic, t } from "../words";
import { drawAxes, inside, layerAxis, logAxis } from "./axes";
import { areaKey, type Chart, lineKey, markerKey, runKey } from "./chart";
import { stretches } from "./distributions";
import { describeLayer, type Selection } from "./layer";
import { pair } from "./pair";
import { contains } from "./pen";
import { CIRCLE, looksOf, runName } from "./style";

export function depthChart(
  { runs, settings }: Report,
  quantity: "activations" | "gradients",
  bands: Band[] = [],
  selection: Selection = {},
): Chart {
  const count = settings.layers.length - 1;
  const series = looksOf(runs).map((look, index) => {
    const summaries = runs[index]?.layers.map((layer) => layer[quantity]) ?? [];
    return {
      look,
      summaries,
      run: runs[index] ?? { method: "" },
      measured: summaries.map(({ rms }) => rms),
      theory: runs[index]?.has_theory ? summaries.map(({ theory }) => theory?.rms ?? null) : undefined,
      band: bands[index]?.[quantity],
    };
  });
  const seeds = bands[0]?.seeds ?? 0;

  return {
    name: `depth-${quantity}`,
    title: t(`chart.depth.${quantity}`),
    summary: series
      .map(({ run, summaries }) => {
        const [first = "", last = ""] = [summaries[0], summaries.at(-1)].map((end) => end && statistic(end, "rms"));
        return t("chart.summary.rms", { method: runName(run), first, last });
      })
      .join(" "),
    settings,
    legend: [
      ...series.map(({ run, look }) => runKey(run, look)),
      markerKey(t("legend.measured"), CIRCLE, "muted"),
      ...(series.some(({ theory }) => theory) ? [lineKey(t("legend.theory"), "muted")] : []),
      ...(seeds ? [areaKey(t("legend.band"), "muted", 0.25)] : []),
    ],
    height: () => 250,
    draw(pen, outer, cursor) {
      const box = inside(outer, 12);
      const x = layerAxis(count, box, t("axis.layer"));
      // The band does not set the scale: the axis would jump with every seed that comes in.
      const sizes = series.flatMap(({ measured, theory = [] }) => [...measured, ...theory].map((size) => size ?? 0));
      const y = logAxis([...sizes, 2], box.bottom, box.top, t("axis.rms"));
      // Overflow lies along the top edge and zero along the bottom, so that neither leaves a gap.
      const place = (values: (number | null)[]) =>
        values.map((size, layer): Point => [x.at(layer + 1), size === null ? box.top : y.at(size)]);
      if (cursor !== undefined) {
        pen.rectangle(
          { ...box, left: box.left + cursor * x.slot, right: box.left + (cursor + 1) * x.slot },
          "ink",
          0.07,
        );
      }
      drawAxes(pen, box, x, y);
      pen.clipped(box, () => {
        for (const { band, look } of series) {
          if (band) pen.area([...place(band.low), ...place(band.high).reverse()], look.color, 0.16);
        }
      });
      for (const { measured, theory, look } of series) {
        const points = place(measured);
        pen.line(points, look.color, 0.6, look.dash);
        for (const point of points)
          pen.marker(look.marker, point, look.color, Math.max(0.45, Math.min(0.95, x.slot / 11)));
        if (theory) pen.line(place(theory), look.color, 1.8, look.dash);
      }
      const labels = new Map(series.flatMap(({ summaries }) => stretches(summaries)).map((found) => [found[2], found]));
      for (const [from, to, state] of labels.values()) {
        const centre = Math.max(box.left + 36, Math.min(box.right - 36, x.at((from + to) / 2 + 1)));
        const level = state === "overflow" ? box.top + 13 : box.bottom - (state === "zero" ? 13 : 28);
        pen.text(t(`state.${state}`), [centre, level], { color: "ink", halo: true });
      }
      return (point) => (contains(box, point) ? { index: x.indexAt(point[0]) } : undefined);
    },
    table: () => ({
      header: ["method", "layer", "rms", "theory", ...(seeds ? ["low", "median", "high"] : [])].map((name) =>
        t(`table.${name}`),
      ),
      rows: series.flatMap(({ run, summaries, theory, band }) =>
        summaries.map((summary, layer) => [
          runName(run),
          number(layer + 1),
          statistic(summary, "rms"),
          number(theory?.[layer]),
          ...(band ? [band.low, band.median, band.high].map((row) => number(row[layer])) : []),
        ]),
      ),
    }),
    cursor: { ...selection, count, describe: (layer) => describeLayer(runs, layer, quantity, "rms") },
  };
}

/** The signal on its way forward, beside the gradient on its way back. */
export function bothWaysChart(report: Report, bands?: Band[], selection?: Selection): Chart {
  const way = (quantity: "activations" | "gradients") => depthChart(report, quantity, bands, selection);
  return pair("depth", t("chart.depth"), way("activations"), way("gradients"));
}
