import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Runs the class named by args[0]. An uncaught exception in any thread exits with status 1. */
public final class PuzzlepadLauncher implements Thread.UncaughtExceptionHandler {
    public static void main(String[] args) throws Throwable {
        Thread.setDefaultUncaughtExceptionHandler(new PuzzlepadLauncher());
        Class<?> mainClass = Class.forName(args[0]);
        Method main = mainClass.getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) { // Valid since Java 25.
                Constructor<?> constructor = mainClass.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.invoke(instance, (Object) Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
    }

    @Override
    public synchronized void uncaughtException(Thread thread, Throwable error) {
        if (error.getClass().getName().equals("java.lang.ThreadDeath")) return; // Thread.stop().
        try {
            System.err.print("Exception in thread \"");
            System.err.print(thread.getName());
            System.err.print("\" ");
            error.printStackTrace();
            System.out.flush();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
