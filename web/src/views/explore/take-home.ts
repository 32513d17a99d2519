// Code for these weights, and the numbers as files.
import { html, nothing, type TemplateResult } from "lit-html";
import { type Plan, QUANTITIES, type Report } from "../../report";
import { withPython } from "../../runtime/python";
import { save } from "../../save";
import { fail } from "../../state/flow";
import { changed } from "../../state/state";
import { codeBlock, copyButton, segmented } from "../../ui/parts";
import { methodName, t } from "../../words";

const LIBRARIES = { numpy: "NumPy", pytorch: "PyTorch", keras: "Keras", jax: "JAX" };
const chosen = { library: "numpy" as keyof typeof LIBRARIES, method: "" };

export function takeHome({ runs, settings }: Report): TemplateResult {
  const run = runs.find(({ method }) => method === chosen.method) ?? runs[0];
  const code = run?.code?.[chosen.library];
  const libraries = Object.keys(LIBRARIES) as (keyof typeof LIBRARIES)[];
  return html`<div class="row wrap">
      ${segmented(
        t("code.library"),
        libraries,
        chosen.library,
        (name) => LIBRARIES[name],
        (library) => Object.assign(chosen, { library }),
      )}
      ${segmented(t("setting.method"), settings.method, run?.method ?? "", methodName, (method) => Object.assign(chosen, { method }))}
    </div>
    <p class="prose">${t(code ? `code.trap.${chosen.library}` : "code.no_lsuv")}</p>
    ${code ? html`${codeBlock(code, t("fold.code"))}${copyButton(t("copy.code"), code)}` : nothing}`;
}

/** Machine-readable in every language: English names, and a point for decimals. No cell holds a user's text. */
function statisticsCsv({ runs }: Report): string {
  const rows = runs.flatMap(({ method, layers }) =>
    layers.flatMap((layer, index) =>
      QUANTITIES.map((quantity) => {
        const { state, mean, std, rms, theory } = layer[quantity];
        return [
          method,
          index + 1,
          ...layer.shape,
          quantity,
          state,
          mean,
          std,
          rms,
          theory?.rms,
          layer.dead,
          layer.saturated,
        ];
      }),
    ),
  );
  return ["method,layer,d_in,d_out,quantity,state,mean,std,rms,theory_rms,dead,saturated", ...rows, ""].join("\r\n");
}

let packing: string | undefined;

async function saveWeights(plan: Plan, method: string): Promise<void> {
  packing = method;
  changed();
  const pack = withPython(plan.heavy, new AbortController().signal, (python) =>
    python.use((remote) => remote.npz(JSON.stringify(plan.values), method)),
  );
  await pack.then((file) => save(`initlab-${method.replace(":", "-")}.npz`, file), fail);
  packing = undefined;
  changed();
}

export function exports(report: Report, plan: Plan | undefined): TemplateResult {
  const weights = (method: string) =>
    html`<button ?disabled=${!plan} aria-busy=${packing === method} @click=${() => plan && !packing && saveWeights(plan, method)}>
      ${t(packing === method ? "export.packing" : "export.weights", { method: methodName(method) })}
    </button>`;
  return html`<div class="row wrap">
      <button @click=${() => save("initlab-statistics.csv", statisticsCsv(report))}>${t("export.csv")}</button>
      <button @click=${() => save("initlab-report.json", JSON.stringify(report))}>${t("export.json")}</button>
      ${report.settings.method.map(weights)}
    </div>
    <p class="prose">${t("export.note")}</p>`;
}
