// The controls. They only patch the settings.
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { catalogue } from "../catalogue";
import { lookOf } from "../charts/style";
import { patch } from "../state/flow";
import { shows, state } from "../state/state";
import { decimal, networkText, t } from "../words";
import { type Content, fieldValue, swatch } from "./parts";

const current = (name: string): string => state.link.values[name] ?? "";
const invalid = (name: string): boolean => state.status === "error" && state.problem?.setting === name;

function field(name: string, control: TemplateResult, below: unknown = nothing): Content {
  if (!shows(name)) return nothing;
  return html`<div class="field ${name}">
    <label for=${name}>${t(`setting.${name}`)}</label>
    <div class="row tight">${control}</div>
    ${below}
  </div>`;
}

function textInput(name: string, inputMode: string): TemplateResult {
  const text = state.typed[name] ?? (inputMode === "decimal" ? decimal(current(name)) : current(name));
  return html`<input
    id=${name}
    inputmode=${inputMode}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    aria-invalid=${invalid(name)}
    aria-describedby=${invalid(name) ? "problem" : nothing}
    .value=${live(text)}
    @input=${(event: Event) => patch({ [name]: fieldValue(event) }, true)}
  />`;
}

export const numberField = (name: string, inputMode: "numeric" | "decimal"): Content =>
  field(name, textInput(name, inputMode));

export function choiceField(name: string): Content {
  const options = catalogue.choices[name]?.map(
    (option) =>
      html`<option value=${option} .selected=${live(option === current(name))}>${t(`${name}.${option}`)}</option>`,
  );
  return field(
    name,
    html`<select id=${name} @change=${(event: Event) => patch({ [name]: fieldValue(event) })}>${options}</select>`,
  );
}

export function layersField(): Content {
  const { plan } = state;
  const parsed =
    plan && !invalid("layers")
      ? t("setting.network", { sizes: networkText(plan.layers), layers: plan.layers.length - 1, weights: plan.weights })
      : t("setting.layers_hint");
  return field("layers", textInput("layers", "text"), html`<small id="network">${parsed}</small>`);
}

export function seedField(): Content {
  const reseed = () => {
    const others = Array.from({ length: 9999 }, (_, seed) => `${seed}`).filter((seed) => seed !== current("seed"));
    patch({ seed: others[Math.floor(Math.random() * others.length)] ?? "0" });
  };
  return field(
    "seed",
    html`${textInput("seed", "numeric")}<button id="new-seed" @click=${reseed}>${t("setting.new_seed")}</button>`,
  );
}

const SLIDERS = {
  // The gain's slider is logarithmic, with 1 in the middle.
  gain: { low: -4, high: 4, step: 0.02, toSlider: Math.log2, fromSlider: (at: number) => 2 ** at },
  bias_std: { low: 0, high: 2, step: 0.01, toSlider: Number, fromSlider: Number },
};

export function sliderField(name: keyof typeof SLIDERS): Content {
  const { low, high, step, toSlider, fromSlider } = SLIDERS[name];
  const slide = (event: Event) => patch({ [name]: `${Number(fromSlider(Number(fieldValue(event))).toPrecision(3))}` });
  const position = toSlider(Number(current(name).replace(",", ".")));
  const range = html`<input
    type="range"
    id="${name}-slider"
    min=${low}
    max=${high}
    step=${step}
    aria-label=${t(`setting.${name}`)}
    aria-valuetext=${decimal(current(name))}
    .value=${live(`${Math.max(low, position)}`)}
    @input=${slide}
  />`;
  return field(name, html`${range}${textInput(name, "decimal")}`);
}

export function methodsField(): Content {
  if (!shows("method")) return nothing;
  const methods = current("method")
    .toLowerCase()
    .split(/,(?=[a-z])/)
    .slice(0, catalogue.limits.methods);
  const withExample = (name: string) => [name, catalogue.methods[name]?.example].filter(Boolean).join(":");
  const set = (next: string[], typed = false) => patch({ method: next.join(",") }, typed);
  const unused = Object.keys(catalogue.methods)
    .map(withExample)
    .filter((method) => !methods.includes(method));

  const picker = (method: string, index: number) => {
    const [name = "", value] = method.split(":");
    const replace = (next: string, typed = false) =>
      set(
        methods.map((old, i) => (i === index ? next : old)),
        typed,
      );
    const place = { number: index + 1 };
    const remove = () => {
      set(methods.filter((_, i) => i !== index));
      document.getElementById("method-0")?.focus();
    };
    return html`<span class="picker">
      ${swatch(lookOf(methods, index))}
      <select id="method-${index}" aria-label=${t("setting.method_number", place)} @change=${(event: Event) => replace(withExample(fieldValue(event)))}>
        ${Object.entries(catalogue.methods).map(
          ([option, { example }]) =>
            html`<option value=${option} .selected=${live(option === name)} ?disabled=${!example && option !== name && methods.includes(option)}>
              ${t(`method.${option}`)}
            </option>`,
        )}
      </select>
      ${
        value === undefined
          ? nothing
          : html`<input
              inputmode="decimal"
              aria-label=${t("setting.method_value", place)}
              aria-invalid=${invalid("method")}
              .value=${live(state.typed.method ? value : decimal(value))}
              @input=${(event: Event) => replace(`${name}:${fieldValue(event)}`, true)}
            />`
      }
      ${methods.length > 1 ? html`<button class="quiet" aria-label=${t("setting.method_remove", place)} @click=${remove}>×</button>` : nothing}
    </span>`;
  };
  const add = html`<button id="add-method" aria-label=${t("setting.method_add")} title=${t("setting.method_add")} @click=${() => set([...methods, ...unused.slice(0, 1)])}>+</button>`;
  return html`<div class="field methods" role="group" aria-labelledby="methods">
    <span id="methods" class="label">${t("setting.method")}</span>
    <div class="row tight wrap">${methods.map(picker)}${methods.length < catalogue.limits.methods ? add : nothing}</div>
  </div>`;
}

export const scaleFields = (): TemplateResult =>
  html`${sliderField("gain")}${sliderField("bias_std")}${choiceField("distribution")}${numberField("batch", "numeric")}`;
