import markingPythonEn from "../../../../py/initlab/locales/en/marking.json";
import markingPythonTr from "../../../../py/initlab/locales/tr/marking.json";
import markEn from "../../../locales/en/mark.json";
import markTr from "../../../locales/tr/mark.json";
import "../../grading/words";
import { learn } from "../../words";

learn({ en: markEn, tr: markTr });
learn({ en: markingPythonEn, tr: markingPythonTr });
