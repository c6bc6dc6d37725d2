// Run from the top of the project, by `npm run lint`.
import js from '@eslint/js';
import globals from 'globals';

const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
    property,
    message: "Build elements with h() from page/web/dom.js, so that users' labels stay text.",
}));

export default [
    js.configs.recommended,
    {
        languageOptions: { globals: globals.browser },
        rules: {
            eqeqeq: 'error',
            'no-eval': 'error',
            'no-restricted-properties': ['error', ...markup],
            'no-shadow': 'error',
            'no-var': 'error',
            'prefer-const': 'error',
        },
    },
    { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
