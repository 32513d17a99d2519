import reportsPythonEn from "../../../py/initlab/locales/en/reports.json";
import settingsPythonEn from "../../../py/initlab/locales/en/settings.json";
import reportsPythonTr from "../../../py/initlab/locales/tr/reports.json";
import settingsPythonTr from "../../../py/initlab/locales/tr/settings.json";
import pageEn from "../../locales/en/page.json";
import runtimeEn from "../../locales/en/runtime.json";
import settingsEn from "../../locales/en/settings.json";
import pageTr from "../../locales/tr/page.json";
import runtimeTr from "../../locales/tr/runtime.json";
import settingsTr from "../../locales/tr/settings.json";
import { learn } from "../words";

learn({ en: pageEn, tr: pageTr });
learn({ en: runtimeEn, tr: runtimeTr });
learn({ en: settingsEn, tr: settingsTr });
learn({ en: reportsPythonEn, tr: reportsPythonTr });
learn({ en: settingsPythonEn, tr: settingsPythonTr });
