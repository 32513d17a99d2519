import exploreEn from "../../../locales/en/explore.json";
import exploreTr from "../../../locales/tr/explore.json";
import { learn } from "../../words";

learn({ en: exploreEn, tr: exploreTr });
