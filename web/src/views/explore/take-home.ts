// Code for these weights, and the numbers as files.
import { html, nothing, type TemplateResult } from "lit-html";
import { runName } from "../../charts/style";
import { type Plan, QUANTITIES, type Report, type Run } from "../../report";
import { withPython } from "../../runtime/python";
import { save } from "../../save";
import { fail } from "../../state/flow";
import { slice } from "../../state/state";
import { csvOf, exportButtons } from "../../ui/exports";
import { codeBlock, copyButton, segmented } from "../../ui/parts";
import { t } from "../../words";

const LIBRARIES = { numpy: "NumPy", pytorch: "PyTorch", keras: "Keras", jax: "JAX" };
type Library = keyof typeof LIBRARIES;

const chosen = slice<{ library: Library; run: string; packing?: Run }>("take-home", { library: "numpy", run: "0" });

/** The student's own weights come from their own code. */
const drawnHere = (runs: Run[]): Run[] => runs.filter(({ method }) => method !== "yours");

export function takeHome(report: Report): TemplateResult {
  const runs = drawnHere(report.runs);
  const { library } = chosen.now;
  const index = chosen.now.run in runs ? chosen.now.run : "0";
  const code = runs[Number(index)]?.code?.[library];
  const names = runs.map(runName);
  return html`<div class="row wrap">
      ${segmented(
        t("code.library"),
        Object.keys(LIBRARIES) as Library[],
        library,
        (name) => LIBRARIES[name],
        (name) => chosen.set({ library: name }),
      )}
      ${segmented(
        t("setting.method"),
        Object.keys(runs),
        index,
        (at) => names[Number(at)],
        (run) => chosen.set({ run }),
      )}
    </div>
    <p class="prose">${t(code ? `code.trap.${library}` : "code.no_lsuv")}</p>
    ${code ? html`${codeBlock(code, t("fold.code"))}${copyButton(t("copy.code"), code)}` : nothing}`;
}

const COLUMNS = "layer d_in d_out quantity state mean std rms theory_rms dead saturated".split(" ");

const statistics = ({ layers }: Run) =>
  layers.flatMap((layer, index) =>
    QUANTITIES.map((quantity) => {
      const { state, mean, std, rms, theory } = layer[quantity];
      return [index + 1, ...layer.shape, quantity, state, mean, std, rms, theory?.rms, layer.dead, layer.saturated];
    }),
  );

async function saveWeights(plan: Plan, run: Run): Promise<void> {
  const { method, varied } = run;
  chosen.set({ packing: run });
  const values = { ...plan.values, vary: "", ...(varied && { [varied.setting]: varied.value }) };
  const pack = withPython(plan.heavy, new AbortController().signal, (python) =>
    python.use((remote) => remote.npz(JSON.stringify(values), method)),
  );
  const name = ["initlab", ...method.split(":"), ...(varied ? [varied.setting, varied.value] : [])].join("-");
  await pack.then((file) => save(`${name}.npz`, file), fail);
  chosen.set({ packing: undefined });
}

export function exports(report: Report, plan: Plan | undefined): TemplateResult {
  const { packing } = chosen.now;
  const weights = (run: Run) =>
    html`<button ?disabled=${!plan} aria-busy=${packing === run} @click=${() => plan && !packing && saveWeights(plan, run)}>
      ${t(packing === run ? "export.packing" : "export.weights", { method: runName(run) })}
    </button>`;
  const csv = () => csvOf(COLUMNS, report.runs, statistics);
  return html`${exportButtons("statistics", csv, report, drawnHere(report.runs).map(weights))}
    <p class="prose">${t("export.note")}</p>`;
}
