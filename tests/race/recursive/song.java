package 백준.dp;

import java.io.*;
import java.util.*;

public class BOJ_2342_댄스 {
    static int[] song;
    static int[][] memo;

    static int effort(int from, int to) {
        return from == to ? 1 : from == 0 ? 2 : Math.abs(from - to) == 2 ? 4 : 3;
    }

    static int least(int at, int last, int other) {
        if (song[at] == 0 || memo[at][other] != 0) return memo[at][other];
        int stay = effort(last, song[at]) + least(at + 1, song[at], other);
        int swap = effort(other, song[at]) + least(at + 1, song[at], last);
        return memo[at][other] = Math.min(stay, swap);
    }

    public static void main(String[] args) throws IOException {
        StringTokenizer tokens = new StringTokenizer(new BufferedReader(new InputStreamReader(System.in)).readLine());
        song = new int[tokens.countTokens()];
        for (int at = 0; at < song.length; at++) song[at] = Integer.parseInt(tokens.nextToken());
        memo = new int[song.length][5];
        System.out.println(least(0, 0, 0));
    }
}
