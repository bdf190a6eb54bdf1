/** Walks through every screen and dialog of files, study and puzzles, and stops at each. */
import { emptyBoard, pick, tryMoves } from './study-support.js';
import { press, see, seeStatus } from './support.js';

const LESSON = `(;GM[4]SZ[15]RU[renju]PB[Ann]PW[小林]DT[2025-03-08]EV[Spring cup]RE[B+]
;B[hh];W[hg];B[ig];W[gi]C[White plays for a quiet game.
The alternatives are sharper.]TR[ig]
(;B[jh];W[ih];B[jf];W[ke];B[ie];W[kg];B[ki];W[li];B[ji];W[hf];B[jg];W[lh];B[je])
(;B[gg](;W[ii];B[fh])(;W[ff]C[Too slow.]))(;B[if]))`;

const OTHERS = '(;GM[4]SZ[15]PB[Cleo]PW[Dev]RE[W+R];B[hh];W[ii];B[gg])'.repeat(11);

async function tourOfLesson(page, stop) {
    await page.getByRole('button', { name: 'Ann vs 小林' }).click();
    await page.getByRole('button', { name: '4 White g7 With a comment.' }).click();
    await see(page, '.comment', 'sharper');
    await stop(page, 'study');
    await press(page, 'Review');
    await page.locator('.moments .step', { hasText: 'Losing move' }).click();
    await stop(page, 'study-review');
    await press(page, 'Engine');
    await see(page, '.engine', 'wins');
    await stop(page, 'study-engine');
    await press(page, 'More');
    await stop(page, 'study-more');
    await press(page, 'Number the stones');
    await press(page, 'Comment');
    await stop(page, 'study-comment');
    await press(page, 'Close');
    await press(page, 'Play on');
    await stop(page, 'study-play-on');
    await press(page, 'Play');
    await seeStatus(page, 'Your turn');
    await stop(page, 'study-playing');
    await press(page, 'Back to study');
    await page.getByRole('link', { name: 'Other games' }).click();
}

export async function tourOfStudy(world, options, stop) {
    const page = await world.open('#studies', { name: 'ann', ...options });
    await pick(page, 'spring.sgf', `${LESSON}(;GM[4]SZ[15];B[hh];W[hh];B[aa])${OTHERS}`);
    await see(page, '.file', 'Games: 13');
    await stop(page, 'file');
    await tourOfLesson(page, stop);

    await page.goto(`${world.url}#studies`);
    await see(page, '.kept', 'Ann vs');
    await stop(page, 'studies');
    await page.getByRole('button', { name: 'Paste a game' }).click();
    await page.getByRole('textbox').fill('h8 h8 g7');
    await stop(page, 'paste');
    await press(page, 'Open');
    await see(page, '.file .problem', 'h8');
    await stop(page, 'file-refused');
    await press(page, 'Edit the text');
    await page.getByRole('dialog').getByText('h8 h8 g7').waitFor();
    await page.goBack();
    await emptyBoard(page, 'Pente', 'Set up stones');
    await tryMoves(page, 'k10 l11');
    await stop(page, 'study-set-up');

    await page.goto(`${world.url}#puzzles`);
    await page.getByRole('link', { name: 'Begin' }).click();
    await seeStatus(page, 'to play and win');
    await stop(page, 'puzzle');
    await press(page, 'Solution');
    await seeStatus(page, 'Follow the numbers');
    await stop(page, 'puzzle-solution');
    await page.getByRole('link', { name: 'Puzzles' }).click();
    await see(page, 'h2', 'Win in');
    await stop(page, 'puzzles');
}
