// Linked into a C or C++ program, so that loading it and starting its sanitizers is paid for once.
// A constructor runs before any of the program's own code, and forks a child for each run.
// execution/fork_server.py is the client. The messages of each run are:
//
//   to the child      on the socket: the working directory and the arguments, each null-terminated,
//                     with the descriptors of stdin, stdout and stderr attached
//   from the child    its process id, as the first 8 bytes of its stderr
//   from the server   on the socket: the child's wait status, the monotonic time in nanoseconds, and
//                     the child's peak resident size in kilobytes, or 0 if that is unknown
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __cplusplus
#include <ios>
#endif

extern char **environ;

// Uses syscall(), since a contest program may define a global named `send` or `close`.
static void receive_request(int channel, char **arguments) {
    static char request[1 << 16];
    int streams[3];
    long long id = getpid();
    union { struct cmsghdr header; char bytes[CMSG_SPACE(sizeof streams)]; } control;
    struct iovec text = {request, sizeof request - 1};
    struct msghdr message;
    memset(&message, 0, sizeof message);
    message.msg_iov = &text;
    message.msg_iovlen = 1;
    message.msg_control = &control;
    message.msg_controllen = sizeof control;

    setsid();
    if (syscall(SYS_recvmsg, channel, &message, 0) <= 0) _exit(0);
    memcpy(streams, CMSG_DATA(&control.header), sizeof streams);
    for (int i = 0; i < 3; i++) {
        dup2(streams[i], i);
        syscall(SYS_close, streams[i]);
    }
    syscall(SYS_close, channel);
    if (syscall(SYS_chdir, request)) _exit(127);
    for (char *cursor = request; *arguments; arguments++) *arguments = cursor += strlen(cursor) + 1;
    syscall(SYS_write, 2, &id, sizeof id);
}

// The server is started with as many arguments as its runs will have, each a "?" to be replaced.
// In memory, argv directly precedes `environ`, with a null pointer between them.
static char **find_arguments(int count) {
    char **arguments = environ - 1 - count;
    for (int i = 0; i < count; i++)
        if (strcmp(arguments[i], "?")) _exit(1);
    return arguments;
}

__attribute__((constructor(101))) static void run_fork_server(void) {
    const char *setting = getenv("PUZZLEPAD_CHANNEL");
    if (!setting) return;
    int channel = atoi(setting), count = atoi(strchr(setting, ' ')), status;
    char *no_arguments = NULL, **arguments = count ? find_arguments(count) : &no_arguments;
    unsetenv("PUZZLEPAD_CHANNEL");
#ifdef __cplusplus
    static std::ios_base::Init streams; // Sets up cin and cout once, and not in every child.
#endif
    for (;;) {
        pid_t child = fork();
        if (child == 0) break;
        struct rusage usage;
        if (child < 0 || wait4(child, &status, 0, &usage) < 0) _exit(1);
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        long long report[] = {status, now.tv_sec * 1000000000LL + now.tv_nsec, usage.ru_maxrss};
        if (syscall(SYS_sendto, channel, report, sizeof report, MSG_NOSIGNAL, NULL, 0) < 0)
            _exit(0);
    }
    receive_request(channel, arguments);
}
