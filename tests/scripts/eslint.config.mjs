// Holds every script and stylesheet to the oldest browsers that docs/manual/running.md names.
import { createRequire } from "node:module";
import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import esX from "eslint-plugin-es-x";
import globals from "globals";

const OLDEST = { chrome: "70", safari_ios: "12.2" };
const BROWSERS = [`chrome ${OLDEST.chrome}`, `ios_saf ${OLDEST.safari_ios}`];

// The plugins know the language and the browser's globals, but not the members of elements and events.
// MDN's data gives those: a name is refused if the oldest browsers have it on no interface at all.
const { api, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const PAGE_INTERFACES = /^(Node|Element|Document|HTML\w*Element|(Submit|Input|Keyboard|Mouse)?Event|Blob|File|AbortSignal|URL\w*)$/;
const isIn = (support, version) => [support].flat().some(
  (each) => parseFloat(String(each.version_added).replace("≤", "")) <= version && !each.flags && !each.prefix && !each.alternative_name,
);
const membersOf = (interfaces) => interfaces.flatMap(Object.entries)
  .filter(([, member]) => member.__compat)
  .map(([name, { __compat }]) => ({
    name: name.replace(/_static$/, ""),
    isOld: Object.entries(OLDEST).every(([browser, version]) => isIn(__compat.support[browser], version)),
  }));
const old = new Set(
  membersOf([...Object.values(api), ...Object.values(javascript.builtins)]).filter(({ isOld }) => isOld).map(({ name }) => name),
);
const tooNew = membersOf(Object.keys(api).filter((name) => PAGE_INTERFACES.test(name)).map((name) => api[name]))
  .map(({ name }) => name).filter((name) => !old.has(name));

const es2018 = esX.configs["flat/restrict-to-es2018"];
export default [
  {
    files: ["**/static/**/*.js"],
    languageOptions: { ecmaVersion: 2019, globals: globals.browser },
    plugins: { compat, "es-x": esX },
    // Without `aggressive`, a method such as `findLast` is found only on what is plainly an array.
    settings: { browsers: BROWSERS, lintAllEsApis: true, "es-x": { aggressive: true } },
    rules: {
      ...Object.fromEntries(Object.entries(es2018.rules).filter(([rule]) => !rule.includes("iterator-prototype"))),
      // Both browsers have these parts of ES2019, and Safari lacks this part of ES2018.
      "es-x/no-optional-catch-binding": "off",
      "es-x/no-array-prototype-flat": "off",
      "es-x/no-regexp-lookbehind-assertions": "error",
      "compat/compat": "error",
      "no-undef": "error",
      "no-restricted-properties": [
        "error",
        ...[...new Set(tooNew)].map((property) => ({ property, message: `It is too new for ${BROWSERS.join(" or ")}.` })),
      ],
    },
  },
  {
    files: ["**/static/**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "PseudoClassSelector[name=/^(is|where)$/], NestingSelector", message: "Older browsers drop the whole rule." },
        { selector: "Atrule[name=/^(layer|container)$/], FeatureRange", message: "Older browsers drop the whole block." },
        { selector: "Block > Declaration[property=/^inset|-(block|inline)(-|$)/]", message: "Older browsers need top, right, bottom and left." },
      ],
    },
  },
];
