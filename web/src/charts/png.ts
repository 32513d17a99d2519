// A chart as a 16:9 picture for a slide, with its title, legend and settings.
import { save } from "../save";
import { settingsText, t } from "../words";
import { type Chart, layOutLegend } from "./chart";
import { Pen } from "./pen";

const [WIDTH, HEIGHT, EDGE, SCALE] = [960, 540, 28, 2];

export function savePng(chart: Chart): void {
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * SCALE, height: HEIGHT * SCALE });
  const context = canvas.getContext("2d");
  if (!context) return;
  context.scale(SCALE, SCALE);
  const pen = new Pen(context);
  const fit = WIDTH - 2 * EDGE;
  pen.rectangle({ left: 0, top: 0, right: WIDTH, bottom: HEIGHT }, "paper");
  pen.text(chart.title, [EDGE, 34], { align: "left", color: "ink", size: 22, bold: true, fit });
  const legend = layOutLegend(pen, chart.legend, fit);
  const bottom = HEIGHT - 40 - legend.height;
  chart.draw(pen, { left: EDGE, top: 60, right: WIDTH - EDGE, bottom });
  legend.draw([EDGE, bottom]);
  const step = chart.step === undefined ? [] : [t("chart.at_step", { step: chart.step })];
  const foot = ["initlab", ...step, ...(chart.settings ? [settingsText(chart.settings)] : [])];
  pen.text(foot.join(" · "), [EDGE, HEIGHT - 22], { align: "left", size: 11, fit });
  canvas.toBlob((png) => png && save(`initlab-${chart.name}${step.length ? `-step-${chart.step}` : ""}.png`, png));
}
