-- For wrk: asks in turn for each path in the file that is its argument.
local requests, last = {}, 0

function init(arguments)
  for path in io.lines(arguments[1]) do requests[#requests + 1] = wrk.format("GET", path) end
end

function request()
  last = last % #requests + 1
  return requests[last]
end
