import javascript from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "test-results"] },
  javascript.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      // The compiler knows the globals better.
      "no-undef": "off",
      // Text from the user or the address must stay text.
      "no-restricted-syntax": [
        "error",
        "JSXIdentifier[name='dangerouslySetInnerHTML']",
        "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
      ],
    },
  },
);
