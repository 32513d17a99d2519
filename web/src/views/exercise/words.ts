import gradingPythonEn from "../../../../py/initlab/locales/en/grading.json";
import gradingPythonTr from "../../../../py/initlab/locales/tr/grading.json";
import exerciseEn from "../../../locales/en/exercise.json";
import exerciseTr from "../../../locales/tr/exercise.json";
import { learn } from "../../words";

learn({ en: exerciseEn, tr: exerciseTr });
learn({ en: gradingPythonEn, tr: gradingPythonTr });
