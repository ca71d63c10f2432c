import js from "@eslint/js";

export default [
  { ignores: ["target/", ".venv/"] },
  js.configs.recommended,
  {
    // A page's scripts are joined into one, so each uses names that another declares.
    files: ["crates/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
