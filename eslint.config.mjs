import js from '@eslint/js';
import globals from 'globals';

// packaging/web/make-page joins the page's scripts into one, so they share their top level.
export default [js.configs.recommended, {languageOptions: {sourceType: 'script', globals: globals.browser}}];
