/** The dialog that sets up a game. The referee, not this form, judges the terms. */
import { HAS_WASM, LEVELS, RULES } from '../built.js';
import { requestGame } from '../device/saved.js';
import { isName, tidyName } from '../model/identity.js';
import { pick, TERMS } from '../model/line.js';
import { online } from '../model/online.js';
import { hostSide } from '../model/seats.js';
import { Stored } from '../model/storage.js';
import { html, render } from '../ui/dom.js';
import { withSlowGames } from '../ui/features.js';
import { refusalPhrase, ruleName, ruleOf, ruleSummary, sideName } from '../ui/phrases.js';
import { go } from '../ui/route.js';
import { lookUp, t } from '../ui/text.js';
import { choices, field, form, formFields, openDialog, submit } from '../ui/widgets.js';

/** @import { Fields } from '../model/line.js' */
/** @import { Child } from '../ui/dom.js' */
/**
 * @typedef {'friend' | 'stranger' | 'challenge' | 'server' | 'computer' | 'pair' | 'tournament'}
 * Way
 */

const CLOCKS = ['1+1', '3+2', '5+3', '10+5'];
/** With a `d` after them, these are further choices of clock. */
const DAYS = ['1', '3', '7', '14'];
const HANDICAPS = ['', '1', '2', '3', '4'];
const FURTHER_OPTIONS = ['size', 'k', 'opening', 'fouls', 'permove', 'side', 'handicap', 'think'];
/** A rated game needs one, and so does a tournament. */
const USUAL_CLOCK = '5+3';

const last = new Stored('setup', /** @type {Fields} */ ({}));

/** Hard to guess, and with no letters that look alike. */
export const inventRoom = () =>
    [...crypto.getRandomValues(new Uint8Array(10))]
        .map((byte) => 'abcdefghjkmnpqrstuvwxyz23456789'[byte % 31])
        .join('');

/** Takes `19 × 19`, `5 + 3` or `５＋３` too. @param {string} [typed] */
export const tidyTerm = (typed = '') =>
    typed.normalize('NFKC').replace(/\s/g, '').replace(/[×*X]/, 'x').replace(',', '.');

/** @param {Fields} fields @returns {Fields} */
export function termsOf(fields) {
    const days = fields.clock?.match(/^(\d+)d$/)?.[1];
    const clock = days ? '' : fields.clock === 'other' ? fields.otherClock : fields.clock;
    const terms = Object.entries(pick({ ...fields, clock, days }, TERMS));
    return Object.fromEntries(
        terms.map(([key, value]) => [key, tidyTerm(value)]).filter(([, value]) => value),
    );
}

/** @param {Way} way @param {Fields} fields @param {string} [opponent] */
async function start(way, fields, opponent) {
    const terms = termsOf(fields);
    const side = (!terms.rated && fields.side) || undefined;
    const [name, first, second] = [fields.name, fields.first, fields.second].map((it) =>
        tidyName(it ?? ''),
    );
    if ([name, first, second].some((it) => it && !isName(it))) return t('error.bad-name');
    if (name && name !== online.identity.name) {
        const reply = await online.identity.rename(name);
        if (reply.error === 'offline') online.identity.wanted = name;
        else if (reply.error) return refusalPhrase(reply);
    }
    last.update({
        size: '',
        k: '',
        opening: '',
        fouls: '',
        handicap: '',
        rated: '',
        ...fields,
        name: undefined,
        room: undefined,
    });
    const room = way === 'friend' ? tidyName(fields.room ?? '') || inventRoom() : undefined;
    if (terms.days) {
        const { store } = await withSlowGames(import('../slow/offers.js'));
        const reply = await store({ ...terms, side, room, vs: opponent });
        if (reply.error) return refusalPhrase(reply);
    } else if (room) {
        hostSide.set({ room, side });
        go({ room, ...terms });
    } else if (way === 'computer' || way === 'pair') {
        const { bot, handicap } = fields;
        const think = tidyTerm(fields.think);
        requestGame(way, { ...terms, side, bot, handicap, think, name: first, vs: second });
        go({ device: way });
    } else {
        go({ seek: '', vs: opponent, ...terms, side, bot: fields.bot });
    }
    return '';
}

/** @param {string} [chosen] */
export const ruleChoices = (chosen) =>
    choices(
        t('setup.rule'),
        'rule',
        RULES.map(({ name, size }) => [
            name,
            [ruleName(name), html('small', {}, size.replace('x', '×'))],
        ]),
        chosen,
    );

/** The choices that depend on the rule. @param {Way} way @param {Fields} fields */
function ruleOptions(way, fields) {
    const rule = ruleOf(fields) ?? RULES[0];
    /** @type {[string, Child][]} */
    const openings = rule.openings.map((name) => [name, lookUp(`opening.${name}`) ?? name]);
    return html(
        'div',
        { class: 'stack', 'data-key': rule.name },
        way !== 'pair' &&
            way !== 'tournament' &&
            choices(
                t('setup.side'),
                'side',
                [
                    ['', t('setup.anySide')],
                    ['o', sideName(fields, 'o')],
                    ['x', sideName(fields, 'x')],
                ],
                fields.side,
            ),
        openings.length > 0 &&
            choices(
                t('setup.opening'),
                'opening',
                [['', t('setup.noOpening')], ...openings],
                fields.opening,
            ),
        html('p', { class: 'about' }, lookUp(`opening.${fields.opening}.about`)),
        rule.hasFouls &&
            choices(
                t('setup.fouls'),
                'fouls',
                [
                    ['', t('setup.foulsRefused')],
                    ['lose', t('setup.foulsLose')],
                ],
                fields.fouls,
            ),
        (way === 'computer' || way === 'pair') &&
            rule.pieces === 'stone' &&
            choices(
                t('setup.handicap'),
                'handicap',
                HANDICAPS.map((count) => [count, `+${count || 0}`]),
                fields.handicap,
            ),
        html(
            'div',
            { class: 'fields' },
            field(t('setup.size'), { name: 'size', value: fields.size, placeholder: rule.size }),
            rule.kIsFree &&
                field(t('setup.k'), {
                    name: 'k',
                    value: fields.k,
                    placeholder: rule.k,
                    inputmode: 'numeric',
                }),
            field(t('setup.permove'), {
                name: 'permove',
                value: fields.permove,
                inputmode: 'decimal',
            }),
            way === 'computer' &&
                field(t('setup.think'), {
                    name: 'think',
                    value: fields.think,
                    placeholder: '2',
                    inputmode: 'decimal',
                }),
        ),
    );
}

/** @param {Way} way @param {Fields} fields @param {boolean} hasBot */
function people(way, fields, hasBot) {
    if (way === 'pair')
        return html(
            'div',
            { class: 'fields' },
            field(t('player.player1'), {
                name: 'first',
                value: fields.first,
                placeholder: t('setup.optional'),
            }),
            field(t('player.player2'), {
                name: 'second',
                value: fields.second,
                placeholder: t('setup.optional'),
            }),
        );
    if (hasBot) {
        const levels = way === 'computer' ? [...LEVELS, 'auto'] : LEVELS;
        return choices(
            t('setup.level'),
            'bot',
            levels.map((level) => [level, level === 'auto' ? t('setup.auto') : level]),
            levels.includes(fields.bot ?? '') ? fields.bot : '2',
        );
    }
    if (online.identity.signedIn)
        return choices(
            t('setup.stakes'),
            'rated',
            [
                ['', t('terms.casual')],
                ['yes', t('terms.rated')],
            ],
            fields.rated,
        );
    return field(t('account.name'), {
        name: 'name',
        value: online.identity.name || online.identity.wanted,
    });
}

/**
 * @param {Way} way @param {(fields: Fields) => Promise<string>} action
 * @param {{first?: Child, more?: Child}} [extra] fields at the top, and among the further options
 */
export function setupForm(way, action, { first, more } = {}) {
    const hasDays = online.identity.signedIn && !['server', 'computer', 'pair'].includes(way);
    /** @type {Fields} */
    const stored = { ...last.get(), rule: (ruleOf(last.get()) ?? RULES[0]).name };
    if (!hasDays && stored.clock?.endsWith('d')) stored.clock = '';
    if (way === 'tournament') stored.clock ||= USUAL_CLOCK;
    const about = html('p', { class: 'about' });
    const options = html('div');
    const otherClock = field(t('setup.otherClock'), {
        name: 'otherClock',
        value: stored.otherClock ?? '15+10',
    });
    const element = form(
        action,
        [
            first,
            ruleChoices(stored.rule),
            about,
            choices(
                t('setup.clock'),
                'clock',
                [
                    ['', t('setup.noClock')],
                    ...CLOCKS.map((clock) => /** @type {[string, Child]} */ ([clock, clock])),
                    ['other', t('setup.other')],
                ],
                stored.clock,
            ),
            otherClock,
            hasDays &&
                choices(
                    t('setup.days'),
                    'clock',
                    DAYS.map((days) => [`${days}d`, days]),
                    stored.clock,
                ),
            people(way, stored, way === 'computer' || way === 'server'),
            html(
                'details',
                {
                    open: FURTHER_OPTIONS.some((key) => stored[key]),
                },
                html('summary', {}, t('setup.more')),
                html(
                    'div',
                    { class: 'stack' },
                    options,
                    more,
                    way === 'friend' &&
                        field(t('setup.room'), { name: 'room', placeholder: t('setup.anyRoom') }),
                ),
            ),
        ],
        submit(t(`way.${way}.start`)),
    );

    /** @param {Fields} fields */
    const draw = (fields) => {
        render(about, ruleSummary(fields));
        render(options, ruleOptions(way, fields));
        otherClock.hidden = fields.clock !== 'other';
    };
    element.onchange = ({ target }) => {
        const { name } = /** @type {HTMLInputElement} */ (target);
        const fields = formFields(element);
        if (name === 'rated' && fields.rated && !fields.clock && !fields.permove)
            element.clock.value = USUAL_CLOCK;
        draw({ ...fields, ...(name === 'rule' && { size: '', k: '', opening: '', fouls: '' }) });
    };
    draw(stored);
    return element;
}

/**
 * @param {Exclude<Way, 'tournament'>} wanted @param {string} [opponent] whom to challenge
 * @param {boolean} [isSlow] whether to suggest days in place of a clock
 */
export function showSetup(wanted, opponent, isSlow) {
    if (isSlow && !last.get().clock?.endsWith('d')) last.update({ clock: '3d', permove: '' });
    const way = wanted === 'computer' && !HAS_WASM ? 'server' : wanted;
    openDialog(
        t(`way.${way}`, { name: opponent }),
        setupForm(way, (fields) => start(way, fields, opponent)),
    );
}
