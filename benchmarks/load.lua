-- wrk script: cycles through the requests in a file, and prints the totals as JSON.
-- Arguments: the file, in which a line with its byte length precedes each request,
-- and 24 random hex digits that start every trace id.
--
-- Each request gets a unique W3C `traceparent` header, as a traced client would send.

local ffi = require("ffi")

-- The variable part of the header, from a counter: the last 8 digits of the trace id, the parent
-- id, and flags 00, which mean unsampled, so that no peer pays to record a span.
local SUFFIX_FORMAT = "%08x-%016x-00"

local messages, suffix_offsets = {}, {}
local request_count = 0

function init(args)
  local file = assert(io.open(args[1], "rb"))
  for length in file:lines() do
    local message = file:read(tonumber(length))
    local line_end = message:find("\r\n", 1, true)
    local prefix = message:sub(1, line_end + 1) .. "traceparent: 00-" .. args[2]
    table.insert(messages, prefix .. SUFFIX_FORMAT:format(0, 0) .. message:sub(line_end))
    table.insert(suffix_offsets, #prefix)
  end
end

-- Overwrites the message in place: concatenating a large body on each request would make wrk the
-- bottleneck. This is safe because wrk copies the result, and nothing compares these strings.
function request()
  local index = request_count % #messages + 1
  request_count = request_count + 1
  local suffix = SUFFIX_FORMAT:format(request_count, request_count)
  ffi.copy(ffi.cast("char *", messages[index]) + suffix_offsets[index], suffix, #suffix)
  return messages[index]
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"requests": %d, "seconds": %f, "p99": %f, "errors": %d}',
    summary.requests, summary.duration / 1e6, latency:percentile(99) / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
