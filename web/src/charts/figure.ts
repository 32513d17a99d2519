// <lab-figure>: a chart on a sharp canvas, with its readout, its data table and its PNG.
import { html, nothing, render, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import type { Point } from "../report";
import { language, t } from "../words";
import { type Chart, layOutLegend, type Target } from "./chart";
import { Pen } from "./pen";
import { savePng } from "./png";
import "./figure.css";
import "./words";

class Figure extends HTMLElement {
  #chart?: Chart;
  #cursor?: number;
  #pointer = 0.5; // across the canvas, from 0 to 1
  #tableOpen = false;
  #width = 0;
  #unit = 1;
  #locate?: (point: Point) => Target | undefined;
  #scheduled = false;
  #later = 0;
  // Drawing changes the height, which must not happen while the browser is reporting sizes.
  #resizes = new ResizeObserver(() => this.clientWidth !== this.#width && requestAnimationFrame(this.#update));

  set chart(chart: Chart) {
    this.#chart = chart;
    if ((this.#cursor ?? 0) >= (chart.cursor?.count ?? 0)) this.#cursor = undefined;
    if (this.#scheduled) return;
    this.#scheduled = true;
    queueMicrotask(this.#update); // after the page around it is laid out
  }

  connectedCallback(): void {
    this.#resizes.observe(this);
    addEventListener("resize", this.#update); // zoom and a move to another screen change the pixel ratio
  }

  disconnectedCallback(): void {
    this.#resizes.disconnect();
    removeEventListener("resize", this.#update);
  }

  #update = (): void => {
    this.#scheduled = false;
    if (!this.#chart) return;
    render(this.#template(this.#chart), this);
    // A chart out of sight waits until changes stop, which leaves the time to those in sight.
    clearTimeout(this.#later);
    const { top, bottom } = this.getBoundingClientRect();
    if (top < innerHeight && bottom > 0) this.#paint();
    else this.#later = window.setTimeout(this.#paint, 300);
  };

  #paint = (): void => {
    const chart = this.#chart;
    const canvas = this.querySelector("canvas");
    const context = canvas?.getContext("2d");
    this.#width = this.clientWidth;
    if (!chart || !canvas || !context || !this.#width) return;
    this.#unit = Number.parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    const width = this.#width / this.#unit;
    const legend = layOutLegend(new Pen(context), chart.legend, width);
    const bottom = chart.height(width);
    const height = Math.round((bottom + legend.height) * this.#unit);
    canvas.width = Math.round(this.#width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    canvas.style.height = `${height}px`;
    context.scale(this.#unit * devicePixelRatio, this.#unit * devicePixelRatio);
    const pen = new Pen(context);
    this.#locate = chart.draw(pen, { left: 0, top: 0, right: width, bottom }, this.#cursor ?? chart.cursor?.selected);
    legend.draw([0, bottom]);
  };

  #moveTo(index: number | undefined): void {
    if (index === this.#cursor) return;
    this.#cursor = index;
    this.#update();
  }

  #under(event: MouseEvent): Target | undefined {
    this.#pointer = event.offsetX / this.#width;
    return this.#locate?.([event.offsetX / this.#unit, event.offsetY / this.#unit]);
  }

  #onMove = (event: PointerEvent): void => {
    const target = this.#under(event);
    (event.target as HTMLElement).style.cursor = target ? "crosshair" : "";
    this.#moveTo(target?.index);
  };

  #onClick = (event: MouseEvent): void => {
    const target = this.#under(event);
    this.#moveTo(target?.index);
    target?.click?.();
    if (target?.index !== undefined) this.#chart?.cursor?.select?.(target.index);
  };

  #onKey = (event: KeyboardEvent): void => {
    const cursor = this.#chart?.cursor;
    if (!cursor) return;
    if (event.key === "Escape") this.#moveTo(undefined);
    const now = this.#cursor ?? cursor.selected ?? -1;
    const keys: Record<string, number> = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: cursor.count };
    const wanted = keys[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(cursor.count - 1, wanted));
    this.#pointer = index / cursor.count;
    this.#moveTo(index);
    cursor.select?.(index);
  };

  #template(chart: Chart): TemplateResult {
    const lines = this.#cursor === undefined ? [] : (chart.cursor?.describe(this.#cursor) ?? []);
    const toggleTable = () => {
      this.#tableOpen = !this.#tableOpen;
      this.#update();
    };
    return html`<figure data-chart=${chart.name}>
      <figcaption>
        <span>${chart.title}</span>
        <span class="tools">
          <button class="quiet" aria-expanded=${this.#tableOpen} @click=${toggleTable}>${t("chart.table")}</button>
          <button class="quiet" aria-label=${t("chart.png", { title: chart.title })} @click=${() => savePng(chart)}>PNG</button>
        </span>
      </figcaption>
      <div class="plot">
        <canvas
          role="img"
          tabindex=${chart.cursor ? 0 : nothing}
          aria-label=${`${chart.title}. ${chart.summary} ${chart.cursor ? t("chart.keys") : ""}`}
          @pointermove=${this.#onMove}
          @pointerleave=${(event: PointerEvent) => event.pointerType === "touch" || this.#moveTo(undefined)}
          @blur=${() => this.#moveTo(undefined)}
          @click=${this.#onClick}
          @keydown=${this.#onKey}
        ></canvas>
        <div class="readout ${this.#pointer > 0.5 ? "left" : "right"}" aria-live="polite">
          ${lines.map((line) => html`<p>${line}</p>`)}
        </div>
      </div>
      ${this.#tableOpen ? guard([chart], () => dataTable(chart)) : nothing}
    </figure>`;
  }
}
customElements.define("lab-figure", Figure);

function dataTable(chart: Chart): TemplateResult {
  const { header, rows } = chart.table();
  return html`<div class="scroll data" tabindex="0" role="group" aria-label=${chart.title}>
    <table>
      <caption>${chart.summary}</caption>
      <thead><tr>${header.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
      <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
    </table>
  </div>`;
}

/** The chart is made and drawn again only when something in `inputs` changes. */
export function figure(inputs: unknown[], make: () => Chart): TemplateResult {
  return html`<lab-figure .chart=${guard([...inputs, language(), document.documentElement.dataset.theme], make)}></lab-figure>`;
}
