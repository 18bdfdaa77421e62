// sqlite-jdbc stores and finds rows, rolls back, reports errors and calls a function written in Java.
import java.sql.*;
import java.util.Arrays;
import org.sqlite.Function;

public class SqliteQueries {
    static final int ROWS = 20_000;

    static String ask(Connection database, String query) throws SQLException {
        try (Statement statement = database.createStatement(); ResultSet rows = statement.executeQuery(query)) {
            rows.next();
            return rows.getString(1);
        }
    }

    static void fill(Connection database) throws SQLException {
        database.createStatement().execute("create table item (id integer primary key, name text, data blob)");
        try (PreparedStatement insert = database.prepareStatement("insert into item values (?, ?, ?)")) {
            for (int id = 1; id <= ROWS; id++) {
                insert.setInt(1, id);
                insert.setString(2, "caf\u00e9 \ud83d\ude00 " + id);
                insert.setBytes(3, new byte[] {0, (byte) id});
                insert.executeUpdate();
            }
        }
        database.commit();
    }

    public static void main(String[] args) throws SQLException {
        try (Connection database = DriverManager.getConnection("jdbc:sqlite::memory:")) {
            database.setAutoCommit(false);
            fill(database);
            database.createStatement().execute("delete from item");
            database.rollback();
            Check.eq(ask(database, "select count(*) from item"), "" + ROWS, "rows after a rollback");
            Check.eq(ask(database, "select name from item where id = 7"), "caf\u00e9 \ud83d\ude00 7", "text");
            ResultSet blob = database.createStatement().executeQuery("select data from item where id = 7");
            Check.that(blob.next() && Arrays.equals(blob.getBytes(1), new byte[] {0, 7}), "a blob");

            Function.create(database, "twice", new Function() {
                @Override protected void xFunc() throws SQLException { result(2 * value_long(0)); }
            });
            Check.eq(ask(database, "select sum(twice(id)) from item"), "" + ROWS * (ROWS + 1L), "a Java function");

            String error = "";
            try {
                ask(database, "select * from absent");
            } catch (SQLException expected) {
                error = expected.getMessage();
            }
            Check.that(error.contains("no such table: absent"), error);
        }
        Check.passed();
    }
}
