/** English, for slow games. */
export default {
    'turns.title': 'Slow games',
    'turns.count': 'In progress: {count}',
    'turns.about': 'Games, offers, days off and notifications',
    'turns.yours': 'Your turn in these games',
    'turns.theirs': 'Waiting for your opponent',
    'turns.none': 'No game waits for you.',
    'turns.next': 'Next game ({count})',
    'turns.hours': '{hours} h',
    'turns.minutes': '{minutes} min',
    'turns.unread': 'Unread: {count}',
    'turns.signIn': 'Slow games need an account',
    'turns.whyAccount': 'Move when you have time, on any device. Closing the page loses nothing.',

    'offers.challenges': 'Challenges to you',
    'offers.own': 'Your offers',
    'offers.to': 'To {name}',
    'offers.open': 'To anyone',
    'offers.byLink': 'To whoever has the link',
    'offers.link': 'Link',
    'offers.lapses': 'lapses in {time}',
    'offers.stored': 'Your offer stands, even while you are away.',
    'offers.opponent': 'Your opponent’s account',
    'offers.sendLink':
        'The game starts when they open this link and sign in. You needn’t wait here.',
    'offers.gone': 'This invitation has been taken, or has lapsed',
    'offers.renew': 'Offer a new game here',
    'error.no-account': '{text} has no account, which a slow game needs.',

    'off.title': 'Days off',
    'off.left': 'Days left this year: {left}.',
    'off.until': 'Your clocks are held until {time}.',
    'off.take': 'Take days off',
    'off.days': 'Days, from now',
    'off.about':
        'They hold your clocks, but not in tournaments. If you are back early, you keep the rest.',
    'off.end': 'I am back',

    'notify.title': 'Notifications',
    'notify.off': 'While this page is open, it can tell you when it is your turn.',
    'notify.on': 'While this page is open, it tells you when it is your turn.',
    'notify.blocked':
        'The browser blocks them for this site. The tab’s title counts the games that wait.',
    'notify.missing': 'This browser has none. The tab’s title counts the games that wait.',
    'notify.start': 'Notify me',
    'notify.stop': 'Stop notifying',
};
