// How alike different inputs have become at each layer: the mean cosine between their z.
import type { Report } from "../report";
import { number, t } from "../words";
import { linearAxis } from "./axes";
import { drawByLayer, measuredKeys } from "./by-layer";
import { type Chart, runKey } from "./chart";
import { besideTheory, type Selection } from "./layer";
import type { Box } from "./pen";
import { runName, withLooks } from "./style";

export function correlationChart({ runs, settings }: Report, selection: Selection = {}): Chart {
  const series = withLooks(runs).map(({ run, look }, index) => ({
    run,
    look,
    scale: 1.25 * 0.65 ** index, // ReLU gives every scale of weights the same correlation
    measured: run.layers.map((layer) => layer.correlation),
    theory: run.layers.map((layer) => layer.correlation_theory),
  }));
  const lowest = Math.min(0, ...series.flatMap(({ measured }) => measured.map((value) => value ?? 0)));
  return {
    name: "correlation",
    title: t("chart.correlation"),
    summary: series
      .map(({ run, measured }) =>
        t("chart.summary.correlation", {
          method: runName(run),
          first: measured[0] ?? null,
          last: measured.at(-1) ?? null,
        }),
      )
      .join(" "),
    settings,
    legend: [...series.map(({ run, look }) => runKey(run, look)), ...measuredKeys(series)],
    height: () => 250,
    draw(pen, outer, cursor) {
      const axis = (box: Box) => linearAxis(lowest - 0.03, 1.12, box.bottom, box.top, t("axis.correlation"), 40);
      const { box, y, locate } = drawByLayer(pen, outer, series, axis, cursor);
      pen.text(t("chart.correlation.same"), [box.left + 6, y.at(1) - 9], { align: "left", halo: true });
      pen.text(t("chart.correlation.unrelated"), [box.right - 6, y.at(0) - 9], { align: "right", halo: true });
      return locate;
    },
    table: () => ({
      header: [t("table.method"), t("table.layer"), t("axis.correlation"), t("table.theory")],
      rows: series.flatMap(({ run, measured, theory }) =>
        measured.map((value, layer) => [runName(run), number(layer + 1), number(value), number(theory[layer])]),
      ),
    }),
    cursor: {
      ...selection,
      count: settings.layers.length - 1,
      describe: (layer) => [
        t("chart.layer_number", { layer: layer + 1 }),
        ...series.map(
          ({ run, measured, theory }) => `${runName(run)}: ${besideTheory(number(measured[layer]), theory[layer])}`,
        ),
      ],
    },
  };
}
