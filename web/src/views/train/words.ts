import trainEn from "../../../locales/en/train.json";
import trainTr from "../../../locales/tr/train.json";
import { learn } from "../../words";

learn({ en: trainEn, tr: trainTr });
