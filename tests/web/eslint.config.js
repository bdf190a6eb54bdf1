import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'srcdoc'];

export default [
    js.configs.recommended,
    {
        // The newest syntax that Safari 16 reads.
        languageOptions: { ecmaVersion: 2022, globals: globals.browser },
        rules: {
            eqeqeq: 'error',
            'max-len': ['error', { code: 100, ignoreStrings: true, ignoreTemplateLiterals: true }],
            'no-eval': 'error',
            'no-restricted-properties': [
                'error',
                ...MARKUP_SINKS.map((property) => ({ property, message: 'Text must stay text.' })),
            ],
            'no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
            'no-var': 'error',
            'prefer-const': 'error',
        },
    },
    { files: ['tests/**'], languageOptions: { globals: globals.node } },
];
