import js from "@eslint/js";
import globals from "globals";

const keepText = "Users' names and logs must stay text: build elements with el().";

export default [
  { ignores: ["build*/", ".tools/"] },
  js.configs.recommended,
  {
    files: ["analysis/dashboard/web/**/*.js"],
    languageOptions: { globals: { ...globals.browser, Chart: "readonly" } },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", { code: 100 }],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: keepText,
        })),
      ],
    },
  },
];
