import chartsEn from "../../locales/en/charts.json";
import chartsTr from "../../locales/tr/charts.json";
import { learn } from "../words";

learn({ en: chartsEn, tr: chartsTr });
