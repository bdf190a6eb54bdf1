/** English, for the dialogs of help, accounts and settings. */
export default {
    'help.keys': 'Keys on the board',
    'help.arrows': 'Move the cursor',
    'help.type': 'Go to a cell by its name',
    'help.enter': 'Play there',
    'help.digits': 'On 3×3, play a cell by its number',
    'help.step': 'Step back and forward through the moves',

    'account.rename': 'Use this name',
    'account.youAre': 'You are {name}.',
    'account.about': 'An account keeps your name, and lets you play rated and slow games.',
    'account.insecure':
        'This connection isn’t encrypted, so it is for guests. To sign in, open the page with https.',
    'account.account': 'Account name',
    'account.password': 'Password',
    'account.register': 'Create account',
    'account.signedIn': 'You are signed in as {name}.',
    'account.signOut': 'Sign out everywhere',
    'account.signedOut': 'You are signed out.',
    'account.change': 'Change password',
    'account.oldPassword': 'Present password',
    'account.newPassword': 'New password',
    'account.changed': 'Your password is changed.',

    'settings.language': 'Language',
    'settings.theme': 'Theme',
    'settings.sound': 'Sound',
    'settings.confirm': 'Confirm each move',
    'settings.confirm.about':
        'Automatic asks for a second tap where the cells are small for a finger.',
    'settings.light': 'Light',
    'settings.dark': 'Dark',
    'settings.on': 'On',
    'settings.off': 'Off',
    'settings.always': 'Always',
    'settings.never': 'Never',
};
