import figuresEn from "../../locales/en/figures.json";
import figuresTr from "../../locales/tr/figures.json";
import { learn } from "../words";

learn({ en: figuresEn, tr: figuresTr });
