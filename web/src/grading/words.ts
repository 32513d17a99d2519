import coursePythonEn from "../../../py/initlab/locales/en/course.json";
import gradingPythonEn from "../../../py/initlab/locales/en/grading.json";
import coursePythonTr from "../../../py/initlab/locales/tr/course.json";
import gradingPythonTr from "../../../py/initlab/locales/tr/grading.json";
import gradingEn from "../../locales/en/grading.json";
import gradingTr from "../../locales/tr/grading.json";
import { learn } from "../words";

learn({ en: gradingEn, tr: gradingTr });
learn({ en: coursePythonEn, tr: coursePythonTr });
learn({ en: gradingPythonEn, tr: gradingPythonTr });
