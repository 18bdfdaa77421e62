#include "vm/options/agent_options.h"

#include "vm/options/option_text.h"
#include "vm/support/containers.h"

#include <string.h>

AgentOption *agent_options;

void agent_options_add(const char *option, const char *value) {
    AgentOption agent = {INSTRUMENTATION_LIBRARY, value, .is_path = text_after(option, "-agentpath")};
    if (!text_after(option, "-javaagent")) {
        size_t length = strcspn(value, text_after(option, "-Xrun") ? ":" : "=");
        agent.library = strndup(value, length);
        agent.options = value[length] ? value + length + 1 : NULL;
    }
    arrput(agent_options, agent);
}
