#include "client/ui/large_stones.h"

#include "client/ui/disc.h"

#define EXACT(...) STYLE(__VA_ARGS__, .keeps_paper = true)

/* In a cell of even height the middle lies between two rows, where only an underline can go. */
static bool has_middle_row(struct area cell)
{
    return cell.height % 2 == 1;
}

void large_crossing_draw(struct area cell, struct crossing crossing, enum paper paper)
{
    struct style style = EXACT(INK_GRID, paper);
    struct style across = EXACT(INK_GRID, paper, .underline = !has_middle_row(cell));
    const char *line = has_middle_row(cell) ? "─" : " ";
    struct area at = area_centre(cell);
    int arm = cell.width / 2;
    canvas_fill(cell, style, " ");
    if (crossing.up)
        canvas_fill((struct area){cell.y, at.x, at.y - cell.y, 1}, style, "│");
    if (crossing.down)
        canvas_fill((struct area){at.y + 1, at.x, cell.height / 2, 1}, style, "│");
    if (crossing.left)
        canvas_fill((struct area){at.y, cell.x, 1, arm}, across, line);
    if (crossing.right)
        canvas_fill((struct area){at.y, at.x + 1, 1, arm}, across, line);

    if (has_middle_row(cell)) {
        canvas_put(at.y, at.x, style, crossing.character);
    } else if (crossing.is_star) {
        canvas_put(at.y, at.x, across, "╽");
        canvas_put(at.y + 1, at.x, style, "╿");
    } else {
        canvas_put(at.y, at.x, across, crossing.up ? "│" : " ");
    }
}

void large_spot_draw(struct area cell, enum ink ink, enum paper spot)
{
    struct area at = area_centre(cell);
    struct style inverse = EXACT(ink, spot, .reverse = true);
    canvas_put(at.y, at.x, inverse, has_middle_row(cell) ? "●" : "▂");
    if (!has_middle_row(cell))
        canvas_put(at.y + 1, at.x, EXACT(ink, spot), "▆");
}

void large_stone_draw(struct area cell, enum ink ink, enum paper paper)
{
    for (int row = 0; row < cell.height; row++) {
        for (int column = 0; column < cell.width; column++) {
            struct block block = disc_block(cell.height, row, column);
            canvas_put(cell.y + row, cell.x + column,
                       EXACT(ink, paper, .reverse = block.is_inverse), block.character);
        }
    }
}
