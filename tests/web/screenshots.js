/** Saves a picture of every screen, in both themes, under build/screenshots/. */
import { join } from 'node:path';
import { ROOT, scenario } from './support.js';
import { TOURS_OF_FAMILIES } from './tour-of-families.js';
import { tourOfStudy } from './tour-of-study.js';
import { tour, tourOfSlowGames, tourOfTournament } from './tour.js';

for (const size of (process.env.SIZES || 'phone sideways desktop projector').split(' '))
    for (const walk of [tour, tourOfTournament, tourOfSlowGames, tourOfStudy, ...TOURS_OF_FAMILIES])
        scenario(
            `screenshots: ${size}, ${walk.name}`,
            (world) =>
                walk(
                    world,
                    { size, deviceScaleFactor: size === 'projector' ? 1 : 2 },
                    async (page, name) => {
                        await page.locator('#notes:empty').waitFor({ state: 'attached' });
                        for (const colorScheme of ['dark', 'light']) {
                            await page.emulateMedia({ colorScheme });
                            await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
                            await page.evaluate(() => scrollTo(0, 0));
                            await page.screenshot({
                                path: join(
                                    ROOT,
                                    `build/screenshots/${size}-${name}-${colorScheme}.png`,
                                ),
                            });
                        }
                    },
                ),
            ['--advertise', '192.168.1.20'],
        );
