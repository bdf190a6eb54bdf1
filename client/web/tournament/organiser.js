/** What an organiser does: make a tournament, begin it, correct it, and call it off. */
import { entries } from '../model/entries.js';
import { tidyName } from '../model/identity.js';
import { fieldWords } from '../model/line.js';
import { online } from '../model/online.js';
import { inventRoom, setupForm, termsOf, tidyTerm } from '../screens/setup.js';
import { html } from '../ui/dom.js';
import { note } from '../ui/news.js';
import { refusalPhrase } from '../ui/phrases.js';
import { go } from '../ui/route.js';
import { t } from '../ui/text.js';
import { button, choices, closeDialog, field, form, openDialog, submit } from '../ui/widgets.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Tournament } from './tournament.js' */

const WARNING_MS = 15000;

/** @param {Fields} fields */
async function create(fields) {
    // With a `=` the server would take the title for a term.
    const title = tidyName(fields.title ?? '').replaceAll('=', '＝');
    if (!title) return t('create.noTitle');
    const room = fields.access ? inventRoom() : undefined;
    const count = fields.system === 'swiss' ? 'rounds' : 'cycles';
    const starts = fields.starts && `${new Date(fields.starts).toISOString().slice(0, 16)}Z`;
    const reply = await online.ask([
        'tournament',
        title,
        ...fieldWords({
            system: fields.system,
            ...termsOf(fields),
            [count]: tidyTerm(fields[count]),
            pause: tidyTerm(fields.pause),
            noshow: tidyTerm(fields.noshow),
            starts,
            room,
        }),
    ]);
    if (reply.error) return refusalPhrase(reply);
    const { tournament: id = '' } = reply.fields;
    entries.update({ id, room, title, token: '', isOver: false });
    go({ tournament: id, room });
    return '';
}

export function showCreation() {
    /** @param {'rounds' | 'cycles' | 'pause' | 'noshow'} name @param {string} placeholder */
    const number = (name, placeholder) =>
        field(t(`create.${name}`), { name, placeholder, inputmode: 'numeric' });
    const [rounds, cycles] = [number('rounds', t('settings.auto')), number('cycles', '1')];
    const element = setupForm('tournament', create, {
        first: [
            field(t('create.name'), { name: 'title', required: true, autocapitalize: 'sentences' }),
            choices(
                t('create.system'),
                'system',
                [
                    ['swiss', t('system.swiss')],
                    ['roundrobin', t('system.roundrobin')],
                ],
                'swiss',
            ),
            rounds,
            cycles,
        ],
        more: [
            html('div', { class: 'fields' }, number('pause', '10'), number('noshow', '60')),
            field(t('create.starts'), {
                name: 'starts',
                type: 'datetime-local',
                max: '9999-01-01T00:00',
            }),
            choices(t('create.access'), 'access', [
                ['', t('create.public')],
                ['link', t('create.private')],
            ]),
        ],
    });
    cycles.hidden = true;
    element.addEventListener('change', () => {
        cycles.hidden = element.system.value === 'swiss';
        rounds.hidden = !cycles.hidden;
    });
    openDialog(t('create.title'), element);
}

/** @param {Tournament} tournament */
export async function begin(tournament) {
    const { fields } = await tournament.command('begin');
    if (fields.warning) note(t('organiser.tooManyRounds', fields), WARNING_MS);
}

/**
 * For a dialog's form.
 * @param {Tournament} tournament @param {string} verb @param {string[]} words
 */
async function carryOut(tournament, verb, ...words) {
    const reply = await tournament.ask(verb, ...words);
    return reply.error ? refusalPhrase(reply) : closeDialog();
}

/**
 * Asks before a step that can't be taken back.
 * @param {Tournament} tournament @param {'remove' | 'abandon' | 'withdraw'} verb
 * @param {string} [name] whom to remove
 */
export function confirm(tournament, verb, name) {
    openDialog(
        t(`confirm.${verb}`, { name }),
        form(
            () => carryOut(tournament, verb, ...(name ? [name] : [])),
            html('p', {}, t(`confirm.${verb}.about`)),
            [
                button(t('cancel'), closeDialog),
                submit(t(`confirm.${verb}.yes`), { class: 'button danger' }),
            ],
        ),
    );
}

/** @param {Tournament} tournament @param {Fields} pairing */
export function showAward(tournament, { round = '', o, x, bye, points, result }) {
    /** @type {[string, string][]} */
    const options = bye
        ? [
              ['win', '1'],
              ['draw', '½'],
              ['loss', '0'],
          ]
        : [
              ['win', t('result.wins', { name: o })],
              ['loss', t('result.wins', { name: x })],
              ['draw', t('result.draw')],
              ['void', t('result.void')],
          ];
    /** @type {Fields} */
    const awards = {
        o: 'win',
        x: 'loss',
        draw: 'draw',
        void: 'void',
        1: 'win',
        0.5: 'draw',
        0: 'loss',
    };
    openDialog(
        bye ?? t('versus', { o, x }),
        form(
            ({ award }) =>
                award
                    ? carryOut(tournament, 'award', round, bye ?? o ?? '', award)
                    : t('organiser.pickResult'),
            [
                choices(
                    t('round.title', { round }),
                    'award',
                    options,
                    awards[result ?? points ?? ''],
                ),
                !bye && !result && html('p', { class: 'about' }, t('organiser.endsGame')),
            ],
            submit(t('organiser.setResult')),
        ),
    );
}
