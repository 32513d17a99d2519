// Each attention layer's logits and its largest probability, with and without the division by √d.
import type { Report } from "../report";
import { number, t } from "../words";
import { linearAxis, logAxis } from "./axes";
import { drawByLayer } from "./by-layer";
import { type Chart, type Key, markerKey, runKey } from "./chart";
import type { Selection } from "./layer";
import { pair } from "./pair";
import type { Box } from "./pen";
import { CIRCLE, runName, withLooks } from "./style";

const ringKey = (label: string): Key => ({
  label,
  draw(pen, [x, y]) {
    pen.marker(CIRCLE, [x + 8, y], "muted", 1.25);
    pen.marker(CIRCLE, [x + 8, y], "paper", 0.75);
  },
});

function fieldChart({ runs, settings }: Report, field: "logit_std" | "top_probability", selection: Selection): Chart {
  const series = withLooks(runs).map(({ run, look }) => {
    const blocks = run.layers.slice(0, -1).map((layer) => layer.attention);
    const [scaled, unscaled] = [blocks.map((one) => one?.[field]), blocks.map((one) => one?.[`unscaled_${field}`])];
    return { run, look, scaled, unscaled };
  });
  const lines = series.flatMap(({ look, scaled, unscaled }) => [
    { look, measured: unscaled, hollow: true },
    { look, measured: scaled },
  ]);
  const both = ({ run, scaled, unscaled }: (typeof series)[number], layer: number) =>
    t("chart.summary.attention", {
      method: runName(run),
      scaled: scaled.at(layer) ?? null,
      unscaled: unscaled.at(layer) ?? null,
    });
  const sizes = lines.flatMap(({ measured }) => measured.map((value) => value ?? 0));
  const axis = ({ bottom, top }: Box) =>
    field === "logit_std"
      ? logAxis(sizes, bottom, top, t("axis.logit_std"))
      : linearAxis(0, 1, bottom, top, t("axis.probability"), 40);
  return {
    name: field,
    title: t(`chart.${field}`),
    summary: series.map((each) => both(each, -1)).join(" "),
    settings,
    legend: [
      ...(series.length > 1 ? series.map(({ run, look }) => runKey(run, look)) : []),
      markerKey(t("legend.scaled"), CIRCLE, "muted"),
      ringKey(t("legend.unscaled")),
    ],
    height: () => 250,
    draw: (pen, outer, cursor) => drawByLayer(pen, outer, lines, axis, cursor).locate,
    table: () => ({
      header: [t("table.method"), t("table.layer"), t("legend.scaled"), t("legend.unscaled")],
      rows: series.flatMap(({ run, scaled, unscaled }) =>
        scaled.map((value, layer) => [runName(run), number(layer + 1), number(value), number(unscaled[layer])]),
      ),
    }),
    cursor: {
      ...selection,
      count: settings.layers.length - 2,
      describe: (layer) => [t("chart.layer_number", { layer: layer + 1 }), ...series.map((each) => both(each, layer))],
    },
  };
}

export function attentionChart(report: Report, selection: Selection = {}): Chart {
  const [logits, top] = [fieldChart(report, "logit_std", selection), fieldChart(report, "top_probability", selection)];
  return pair("attention", t("chart.attention"), logits, top);
}
