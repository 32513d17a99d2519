import exerciseEn from "../../../locales/en/exercise.json";
import exerciseTr from "../../../locales/tr/exercise.json";
import { learn } from "../../words";

learn({ en: exerciseEn, tr: exerciseTr });
