import en from "../../../locales/en/inspect.json";
import tr from "../../../locales/tr/inspect.json";
import { learn } from "../../words";

learn({ en, tr });
