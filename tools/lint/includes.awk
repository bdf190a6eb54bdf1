# usage: awk -f includes.awk FILE...      with paths from the project's root
#
# Holds the direction of the #include arrows, and prints each breach with the lines that make it:
# - server/ and client/ include only themselves and common/, and common/ only itself;
# - no modules of server/ (a .c file with its .h) include each other in a circle;
# - nor do any folders of server/ or client/. The files directly in a folder count as one more.

function top_folder(path) {
    sub(/\/.*/, "", path)
    return path
}

function module_of(path) {
    sub(/\.[ch]$/, "", path)
    return path
}

# What stands for `path` among its neighbours, in the deepest folder that it shares with `other`.
function folder_beside(path, other,    parts, other_parts, count, i, folder) {
    count = split(path, parts, "/")
    split(other, other_parts, "/")
    for (i = 1; i < count; i++) {
        folder = folder parts[i] "/"
        if (parts[i] != other_parts[i])
            break
    }
    return folder
}

function add_arrow(from, to, place) {
    if (from == to || (from, to) in evidence)
        return
    evidence[from, to] = place
    if (!(from in arrow_count))
        nodes[++node_count] = from
    arrows[from, ++arrow_count[from]] = to
}

function complain(text) {
    print text
    status = 1
}

# A breadth-first search. It leaves the circle in circle[1..n], and returns n, or 0 for none.
function shortest_circle(start,    queue, parent, depth, head, tail, node, i, next_node, size) {
    queue[tail = 1] = start
    depth[start] = 1
    for (head = 1; head <= tail; head++) {
        node = queue[head]
        for (i = 1; node in arrow_count && i <= arrow_count[node]; i++) {
            next_node = arrows[node, i]
            if (next_node == start) {
                for (i = size = depth[node]; i >= 1; i--) {
                    circle[i] = node
                    node = parent[node]
                }
                return size
            }
            if (!(next_node in depth)) {
                depth[next_node] = depth[node] + 1
                parent[next_node] = node
                queue[++tail] = next_node
            }
        }
    }
    return 0
}

function report_circle(size,    i, names, places) {
    circle[size + 1] = names = circle[1]
    for (i = 1; i <= size; i++) {
        is_reported[circle[i]] = 1
        names = names " -> " circle[i + 1]
        places = places "\n    " evidence[circle[i], circle[i + 1]]
    }
    complain("a circle: " names places)
}

/^[ \t]*#[ \t]*include[ \t]*"/ {
    split($0, quoted, "\"")
    header = quoted[2]
    place = FILENAME ":" FNR ": includes " header
    top = top_folder(FILENAME)
    if (header !~ /\// || header ~ /\.\//) {
        complain(place ", which should be named from the project's root")
    } else if (top_folder(header) != top) {
        if (top_folder(header) ~ /^(server|client|tests|tools)$/)
            complain(place ", but " top "/ may not use " top_folder(header) "/")
    } else if (top != "common") {
        add_arrow(folder_beside(FILENAME, header), folder_beside(header, FILENAME), place)
        if (top == "server")
            add_arrow(module_of(FILENAME), module_of(header), place)
    }
}

END {
    for (n = 1; n <= node_count; n++)
        if (!(nodes[n] in is_reported) && (found = shortest_circle(nodes[n])))
            report_circle(found)
    exit status
}
