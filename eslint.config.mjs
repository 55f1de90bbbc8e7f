import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  // packaging/web/make-page joins the page's scripts into one, so they share their top level.
  {files: ['packaging/web/*.js'], languageOptions: {sourceType: 'script', globals: globals.browser}},
  {files: ['server/**/*.js'], languageOptions: {globals: globals.node}},
];
