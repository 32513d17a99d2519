// The phase diagram: where gradients vanish and where they explode, over weight scale and bias scale.
import type { Phase, Point, Report } from "../report";
import { methodName, number, t } from "../words";
import { drawAxes, inside, linearAxis } from "./axes";
import { type Chart, lineKey, runKey } from "./chart";
import { type Box, contains } from "./pen";
import { looksOf } from "./style";

/** Between places in the diagram and points of its picture. A place beyond the diagram is put on its edge. */
export function phasePlane({ extent: [width, height] }: Phase, outer: Box) {
  const box = inside(outer, 22);
  const x = linearAxis(0, width, box.left, box.right, t("axis.weight_scale"));
  const y = linearAxis(0, height, box.bottom, box.top, t("axis.bias_std"), 40);
  const within = (share: number) => Math.max(0, Math.min(1, share));
  return {
    box,
    x,
    y,
    pointOf: ([scale, bias]: Point): Point => [x.at(Math.min(scale, width)), y.at(Math.min(bias, height))],
    placeOf: ([left, top]: Point): Point => [
      width * within((left - box.left) / (box.right - box.left)),
      height * within((box.bottom - top) / (box.bottom - box.top)),
    ],
  };
}

export function phaseChart({ runs, settings }: Report, phase: Phase, moveTo: (place: Point) => void): Chart {
  const [width, height] = phase.extent;
  const critical = phase.lines.find(({ factor }) => factor === 1)?.points ?? [];
  const here = looksOf(runs).flatMap((look, index) => {
    const { method = "", unit_scale: unit } = runs[index] ?? {};
    return unit ? { look, method, scale: unit * settings.gain } : [];
  });
  return {
    name: "phase",
    title: t("chart.phase"),
    summary: [
      t("chart.summary.phase", { scale: critical[0]?.[0] ?? null }),
      ...here.map(({ method, scale }) =>
        t("chart.summary.here", { method: methodName(method), scale, bias: settings.bias_std }),
      ),
    ].join(" "),
    settings,
    legend: [
      ...here.map(({ method, look }) => runKey({ method }, look)),
      lineKey(t("legend.critical"), "ink", [], 2),
      lineKey(t("legend.factor"), "muted", [], 0.8),
      lineKey(t("legend.saturation"), "muted", [2, 4]),
    ],
    height: () => 340,
    draw(pen, outer) {
      const { box, x, y, pointOf, placeOf } = phasePlane(phase, outer);
      const place = (points: Point[]) => points.map(([scale, bias]): Point => [x.at(scale), y.at(bias)]);
      drawAxes(pen, box, x, y);
      pen.clipped(box, () => {
        pen.area([...place(critical), [box.left, box.top], [box.left, box.bottom]], "negative", 0.14);
        pen.area([...place(critical), [box.right, box.top], [box.right, box.bottom]], "positive", 0.14);
        for (const { factor, points } of phase.lines)
          pen.line(place(points), factor === 1 ? "ink" : "muted", factor === 1 ? 2 : 0.8);
        pen.line(place(phase.saturation), "muted", 1.5, [2, 4]);
      });
      for (const { factor, points } of phase.lines) {
        const [top] = place(points.slice(-1));
        if (top && top[0] <= box.right) pen.text(`×${number(factor)}`, [top[0], box.top - 9]);
      }
      const label = { color: "ink", bold: true, halo: true, size: 13 };
      pen.text(t("chart.phase.vanishing"), [box.left + 8, box.top + 16], { ...label, align: "left" });
      pen.text(t("chart.phase.exploding"), [box.right - 8, box.bottom - 48], { ...label, align: "right" });
      here.forEach(({ look, scale }, index) => {
        const [left, top] = pointOf([scale, settings.bias_std]);
        pen.marker(look.marker, [left, top], "paper", 2.3);
        pen.marker(look.marker, [left, top], look.color, 1.7);
        if (index > 0) return;
        const outside = scale > width || settings.bias_std > height;
        const align = left > box.right - 70 ? "right" : left < box.left + 70 ? "left" : "center";
        pen.text(
          t(outside ? "chart.phase.beyond" : "chart.phase.here"),
          [left, top + (top < box.top + 30 ? 26 : -26)],
          { ...label, align },
        );
      });
      return (point) => (contains(box, point) && here.length ? { click: () => moveTo(placeOf(point)) } : undefined);
    },
    table: () => ({
      header: [t("axis.bias_std"), t("legend.critical")],
      rows: critical.map(([scale, bias]) => [number(bias), number(scale)]),
    }),
  };
}
