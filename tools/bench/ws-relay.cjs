// The least that a relay can do with Node's ws: send each message to everyone in its room.
// usage: node ws-relay.cjs CERT KEY
const { readFileSync } = require('node:fs');
const { createServer } = require('node:https');
const { WebSocketServer } = require('ws');

const [cert, key] = process.argv.slice(2).map((path) => readFileSync(path));
const server = createServer({ cert, key });
const rooms = new Map();

new WebSocketServer({ server, clientTracking: false }).on('connection', (socket, request) => {
  const room = rooms.get(request.url) ?? [];
  rooms.set(request.url, room);
  room.push(socket);
  socket.on('message', (message) => {
    for (const player of room) player.send(message, { binary: false });
  });
  socket.on('error', () => socket.terminate());
});

server.listen(0, '127.0.0.1', () => console.log(`listening on 127.0.0.1:${server.address().port}`));
