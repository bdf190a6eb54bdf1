/** A real server, real browsers and real terminal clients for one test, all ended with it. */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const PROGRAMS = process.env.PROGRAMS ?? join(ROOT, 'build/san');

/** Only a failing test ever waits this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30000);

export const SIZES = {
    narrow: { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true },
    phone: { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true },
    sideways: { viewport: { width: 568, height: 320 }, hasTouch: true, isMobile: true },
    desktop: { viewport: { width: 1280, height: 800 } },
    projector: { viewport: { width: 2560, height: 1440 } },
    tablet: { viewport: { width: 820, height: 1100 }, hasTouch: true, isMobile: true },
};

let browser;

function launch() {
    return chromium.launch({
        executablePath:
            process.env.CHROMIUM ??
            execFileSync('sh', ['-c', 'command -v chromium || command -v chromium-browser'])
                .toString()
                .trim(),
        // Unlike 127.0.0.1, lan.test is no secure context. No other name resolves.
        args: [
            '--disable-quic',
            '--disable-gpu',
            '--ignore-certificate-errors',
            '--host-resolver-rules=MAP lan.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        ],
        ignoreDefaultArgs: ['--disable-back-forward-cache'],
    });
}

after(async () => (await browser)?.close());

/** A child process, whose output can be waited for. */
class Program {
    output = '';
    #read = 0;

    constructor(command, args, env = {}) {
        this.child = spawn(command, args, { env: { ...process.env, ...env } });
        this.exited = once(this.child, 'close');
        this.child.stdin.on('error', () => {});
        for (const stream of [this.child.stdout, this.child.stderr])
            stream.setEncoding('utf8').on('data', (text) => {
                this.output += text;
                this.child.emit('output');
            });
    }

    send(...lines) {
        this.child.stdin.write(`${lines.join('\n')}\n`);
    }

    /** Waits for a match after the last one. */
    async expect(pattern) {
        const signal = AbortSignal.timeout(PATIENCE_MS);
        for (;;) {
            const match = this.output.slice(this.#read).match(pattern);
            if (match) {
                this.#read += match.index + match[0].length;
                return match;
            }
            await once(this.child, 'output', { signal }).catch(() =>
                assert.fail(`No ${pattern} after:\n${this.output.slice(-2000)}`),
            );
        }
    }

    async stop(signal = 'SIGKILL') {
        this.child.kill(signal);
        return (await this.exited)[0];
    }
}

export class World {
    folder = mkdtempSync(join(tmpdir(), 'inarow-web-'));
    port = 0;
    /** Uncaught errors and breaches of the content security policy, in any page. */
    faults = [];
    #cleanups = [];

    constructor(flags = []) {
        this.flags = flags;
    }

    get url() {
        return `https://127.0.0.1:${this.port}/`;
    }

    defer(cleanup) {
        this.#cleanups.unshift(cleanup);
    }

    run(command, args, env) {
        const program = new Program(command, args, env);
        this.defer(() => program.stop());
        return program;
    }

    /** Again, it takes the same port and data. */
    async startServer() {
        this.server = new Program(join(PROGRAMS, 'inarowd'), [
            '--listen',
            '127.0.0.1',
            '--port',
            String(this.port),
            '--data',
            join(this.folder, 'data'),
            '--sync',
            'normal',
            '--rate',
            '0',
            ...this.flags,
        ]);
        this.port = Number((await this.server.expect(/127\.0\.0\.1:(\d+)\D/))[1]);
        this.pin = (await this.server.expect(/sha256\/\/\S+=/))[0];
    }

    async admin(...args) {
        const program = this.run(join(PROGRAMS, 'inarowd'), [
            'admin',
            '--data',
            join(this.folder, 'data'),
            ...args,
        ]);
        assert.equal((await program.exited)[0], 0, program.output);
        return program.output;
    }

    async ncat(name, ...lines) {
        const program = this.run('ncat', ['--ssl', '127.0.0.1', String(this.port)]);
        program.send('view none', `name ${name}`, ...lines);
        await program.expect(/^ok name/m);
        return program;
    }

    /** The same, with a new account, whose `token` a browser can use. */
    async member(name) {
        const program = await this.ncat(name, `register ${name} correct-horse`);
        program.token = (await program.expect(/^ok register .*token=(\S+)\s/m))[1];
        return program;
    }

    /** A browser that is signed in to a new account. */
    async openAs(name, hash, options) {
        const member = await this.member(name);
        await member.stop();
        return this.open(hash, { name, token: member.token, ...options });
    }

    /** Asks until someone waits there. @param {string} room `room=WORD` */
    async waitForSeek(room) {
        const asker = this.run('ncat', ['--ssl', '127.0.0.1', String(this.port)]);
        const deadline = Date.now() + PATIENCE_MS;
        while (!/^item seek/m.test(asker.output)) {
            assert.ok(Date.now() < deadline, `Nobody waits in ${room}`);
            asker.send(`seeks ${room}`);
            await asker.expect(/^(ok seeks|err)/m);
        }
        await asker.stop();
    }

    inarow(...args) {
        const home = mkdtempSync(join(this.folder, 'home-'));
        return this.run(join(PROGRAMS, 'inarow'), args, {
            HOME: home,
            XDG_DATA_HOME: home,
            XDG_CONFIG_HOME: home,
            XDG_STATE_HOME: home,
        });
    }

    /** A browser of its own, with one tab. */
    async open(
        hash = '',
        { name, token = '', size = 'desktop', url = this.url, prepare, ...options } = {},
    ) {
        const context = await (
            await (browser ??= launch())
        ).newContext({ locale: 'en-GB', reducedMotion: 'reduce', ...SIZES[size], ...options });
        this.defer(() => context.close());
        context.setDefaultTimeout(PATIENCE_MS);
        context.on('weberror', (error) => this.faults.push(error.error().stack));
        context.on('console', (message) => {
            if (/Content Security Policy/.test(message.text())) this.faults.push(message.text());
        });
        if (name)
            await context.addInitScript(
                (value) => {
                    if (location.host)
                        localStorage['inarow:/:identity'] ??= JSON.stringify({ version: 1, value });
                },
                { name, token },
            );
        const page = await context.newPage();
        await prepare?.(page);
        await page.goto(url + hash);
        return page;
    }

    async close() {
        for (const cleanup of this.#cleanups) await cleanup();
        const status = await this.server.stop('SIGTERM');
        rmSync(this.folder, { recursive: true });
        assert.deepEqual(this.faults, []);
        assert.ok(!status, this.server.output);
    }
}

/** A test with a server of its own. */
export function scenario(title, body, flags) {
    test(title, async (context) => {
        const world = new World(flags);
        context.after(() => world.close());
        await world.startServer();
        await body(world);
    });
}

export const cell = (page, name) => page.locator(`[data-cell=${name}]`);

export const press = (page, name) => page.getByRole('button', { name, exact: true }).last().click();

export const choose = (page, name) => page.getByRole('radio', { name }).check();

export const see = (page, selector, text) =>
    page.locator(selector, { hasText: text }).first().waitFor();

export const seeStatus = (page, text) => see(page, '.status', text);

/** Waits until the list of moves is exactly this. */
export const seeMoves = (page, moves) =>
    page.waitForFunction(
        (wanted) =>
            document.querySelector('.moves ol') &&
            [...document.querySelectorAll('.moves li')]
                .map((item) => item.lastChild.data)
                .join(' ') === wanted,
        moves,
    );

export const seeTitle = (page, title) =>
    page.waitForFunction((wanted) => document.title === wanted, title);

/** Plays each cell when the board allows, with as many taps or clicks as it takes. */
export async function play(page, cells) {
    for (const name of cells.split(' ')) {
        await page.locator('.cells.active').waitFor();
        if (await page.evaluate(() => navigator.maxTouchPoints)) await cell(page, name).tap();
        else await cell(page, name).click();
        if (await page.locator('.aimed').count()) await cell(page, name).tap();
        await page.locator('.moves li', { hasText: new RegExp(` ${name}$`) }).waitFor();
    }
}

/** Both players move in turn, `first` first. */
export async function alternate(first, second, cells) {
    for (const [index, name] of cells.split(' ').entries())
        await play(index % 2 ? second : first, name);
}

/** A browser that is o, against ncat, in a room. */
export async function againstNcat(world, terms = '', options = {}) {
    const bob = await world.ncat('bob', `play room=club side=x ${terms}`);
    await bob.expect(/^ok play/m);
    const ann = await world.open('#room=club', { name: 'ann', ...options });
    await seeStatus(ann, 'Your turn');
    return { ann, bob };
}
