import js from "@eslint/js";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
    {
        // The report's scripts share one scope, which the type checker sees whole.
        files: ["harness/**/*.js"],
        languageOptions: { sourceType: "script" },
        rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
    },
    {
        files: ["tests/**"],
        languageOptions: { globals: { console: "readonly", process: "readonly", Buffer: "readonly" } },
    },
];
